//! Positions as the trainer keeps them. They come in short runs from one game, in which each holds
//! only the inputs that have changed. That saves most of the memory, and most of the arithmetic.

use std::cmp::Ordering;
use std::ops::Range;

use arrayvec::ArrayVec;

use super::targets::Hindsight;
use crate::board::cpu::prefetch;
use crate::board::{Colour, PerColour};

/// Longer runs would be cheaper still, but make a batch less varied.
pub const MAX_RUN_LENGTH: usize = 10;

#[derive(Clone, Copy)]
pub struct Sample {
    /// The side to move's share of the points, going by how the game went on.
    pub outlook: f32,
    /// For the side to move: 0 lost, 1 drawn, 2 won.
    pub result: u8,
    pub side: Colour,
    /// How many changes each side's view has.
    changes: PerColour<u8>,
}

/// An input that is switched on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change(u16);

impl Change {
    const OFF: u16 = 1 << 15;

    #[inline(always)]
    pub fn input(self) -> usize {
        (self.0 & !Self::OFF).into()
    }

    #[inline(always)]
    pub fn sign(self) -> f32 {
        if self.0 & Self::OFF == 0 { 1.0 } else { -1.0 }
    }

    /// What turns one sorted list of inputs into another.
    fn between(mut before: &[u16], mut after: &[u16]) -> Vec<Self> {
        let mut changes = Vec::new();
        while let ([old, later_old @ ..], [new, later_new @ ..]) = (before, after) {
            match old.cmp(new) {
                Ordering::Less => changes.push(Self(old | Self::OFF)),
                Ordering::Greater => changes.push(Self(*new)),
                Ordering::Equal => {}
            }
            before = if old <= new { later_old } else { before };
            after = if new <= old { later_new } else { after };
        }
        changes.extend(before.iter().map(|old| Self(old | Self::OFF)));
        changes.extend(after.iter().copied().map(Self));
        changes
    }
}

/// Samples of one game, of which the first starts from no inputs at all.
#[derive(Clone, Copy)]
pub struct Run {
    first_change: usize,
    first_sample: u32,
    length: u8,
    /// Whether the next run is from the same game.
    is_followed: bool,
}

impl Run {
    pub fn samples(self) -> Range<usize> {
        self.first_sample as usize..self.first_sample as usize + usize::from(self.length)
    }
}

/// One sample of a run: who is to move, and what has changed in each side's view.
pub type Step<'a> = (Colour, PerColour<&'a [Change]>);

#[derive(Default)]
pub struct SampleSet {
    pub runs: Vec<Run>,
    pub samples: Vec<Sample>,
    changes: Vec<Change>,
}

impl SampleSet {
    #[inline(always)]
    pub fn steps(&self, run: Run) -> ArrayVec<Step<'_>, MAX_RUN_LENGTH> {
        let mut rest = &self.changes[run.first_change..];
        let mut take = |count: u8| rest.split_off(..count.into()).unwrap_or_default();
        let samples = self.samples[run.samples()].iter();
        samples.map(|sample| (sample.side, PerColour(sample.changes.0.map(&mut take)))).collect()
    }

    /// Starts loading a run that will soon be wanted.
    #[inline(always)]
    pub fn prefetch(&self, run: Run) {
        prefetch(&self.samples[run.samples().start]);
        let changes = self.changes[run.first_change..].iter();
        changes.step_by(32).take(5).for_each(prefetch);
    }

    pub fn append(&mut self, other: &Self) {
        let (changes, samples) = (self.changes.len(), self.samples.len() as u32);
        self.runs.extend(other.runs.iter().map(|run| Run {
            first_change: run.first_change + changes,
            first_sample: run.first_sample + samples,
            ..*run
        }));
        self.samples.extend(&other.samples);
        self.changes.extend(&other.changes);
    }

    /// What the network should expect of each sample, with this share for the bare result.
    pub fn targets(&self, mut outlooks: Vec<f32>, result_share: f32) -> Vec<f32> {
        for (outlook, sample) in outlooks.iter_mut().zip(&self.samples) {
            *outlook += result_share * (f32::from(sample.result) / 2.0 - *outlook);
        }
        outlooks
    }

    /// For each of so many inputs, whether any sample has it.
    pub fn occurring_inputs(&self, inputs: usize) -> Vec<bool> {
        let mut occurring = vec![false; inputs];
        self.changes.iter().for_each(|change| occurring[change.input()] = true);
        occurring
    }

    pub fn outlooks(&self) -> Vec<f32> {
        self.samples.iter().map(|sample| sample.outlook).collect()
    }

    /// The outlooks, each moved by `share` towards a like mean of the network's `opinions` of the
    /// later samples of its game.
    ///
    /// Stored scores are only as good as the evaluation that played the game. This keeps old games
    /// useful, and carries what is known about endings further back with every epoch.
    pub fn reconsidered(
        &self,
        mut opinions: Vec<f32>,
        share: f32,
        hindsight: Hindsight,
    ) -> Vec<f32> {
        let mut later_for_white = None;
        for run in self.runs.iter().rev() {
            later_for_white = later_for_white.filter(|_| run.is_followed);
            for index in run.samples().rev() {
                let Sample { side, outlook, .. } = self.samples[index];
                let turned =
                    |points: f32| if side == Colour::White { points } else { 1.0 - points };
                let own = later_for_white.map_or(outlook, turned);
                later_for_white = Some(turned(hindsight.revised(opinions[index], own)));
                opinions[index] = outlook + share * (own - outlook);
            }
        }
        opinions
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.runs) + size_of_val(&*self.samples) + size_of_val(&*self.changes)
    }
}

/// Collects the samples of one game.
#[derive(Default)]
pub struct Collector {
    pub set: SampleSet,
    last: PerColour<Vec<u16>>,
}

impl Collector {
    pub fn push(
        &mut self,
        mut inputs: PerColour<Vec<u16>>,
        side: Colour,
        result: u8,
        outlook: f32,
    ) {
        let (set, count) = (&mut self.set, inputs[side].len());
        if u8::try_from(count).is_err() {
            return;
        }
        inputs.0.iter_mut().for_each(|view| view.sort_unstable());
        let since = |last: &PerColour<Vec<u16>>| {
            PerColour::from_fn(|view| Change::between(&last[view], &inputs[view]))
        };
        let mut changes = since(&self.last);
        // A view that has been mirrored shares nothing with the last.
        let is_near = changes.0.iter().all(|view| view.len() <= count);
        match set.runs.last_mut() {
            Some(run) if is_near && usize::from(run.length) < MAX_RUN_LENGTH => run.length += 1,
            ended => {
                ended.into_iter().for_each(|run| run.is_followed = true);
                let (first_change, first_sample) = (set.changes.len(), set.samples.len() as u32);
                set.runs.push(Run { first_change, first_sample, length: 1, is_followed: false });
                changes = since(&PerColour::default());
            }
        }
        let counts = PerColour::from_fn(|view| changes[view].len() as u8);
        set.samples.push(Sample { outlook, result, side, changes: counts });
        set.changes.extend(changes.0.into_iter().flatten());
        self.last = inputs;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::Surprises;

    #[test]
    fn changes_lead_from_one_list_to_the_other() {
        let changes = Change::between(&[1, 4, 7, 9], &[0, 4, 8]);
        let signed: Vec<f32> = changes.iter().map(|it| it.sign() * it.input() as f32).collect();
        assert_eq!(signed, [0.0, -1.0, -7.0, 8.0, -9.0]);
    }

    #[test]
    fn opinions_count_only_for_earlier_samples_of_their_game() {
        let (white, black, mut set) = (Colour::White, Colour::Black, SampleSet::default());
        // The inputs of the third sample are so new that it starts another run.
        for game in [&[(white, 1, 0.5), (black, 1, 0.5), (black, 2, 0.25)][..], &[(white, 2, 0.5)]]
        {
            let mut collector = Collector::default();
            for &(side, input, outlook) in game {
                collector.push(PerColour([vec![input], vec![input]]), side, 1, outlook);
            }
            set.append(&collector.set);
        }
        assert_eq!(
            set.runs.iter().map(|run| run.samples()).collect::<Vec<_>>(),
            [0..2, 2..3, 3..4]
        );
        let hindsight = Hindsight { weight: 0.5, surprises: Surprises::Limited };
        for (share, expected) in [(1.0, [0.54, 0.47, 0.25, 0.5]), (0.5, [0.52, 0.485, 0.25, 0.5])] {
            let found = set.reconsidered(vec![0.9, 0.45, 0.5, 0.9], share, hindsight);
            assert!((0..4).all(|index| (found[index] - expected[index]).abs() < 1e-5), "{found:?}");
        }
    }
}
