//! Which players can be compared with which.

/// Numbers each player's strongly connected component, by Kosaraju's method: two players share a
/// number if `arrows` lead from each to the other.
pub fn components(players: usize, arrows: impl Iterator<Item = [u32; 2]>) -> Vec<usize> {
    let (mut onward, mut backward) = (vec![Vec::new(); players], vec![Vec::new(); players]);
    for [from, to] in arrows {
        onward[from as usize].push(to);
        backward[to as usize].push(from);
    }
    let (mut seen, mut finished) = (vec![false; players], Vec::new());
    for root in 0..players {
        search(root, &mut onward, &mut seen, |player| finished.push(player));
    }
    seen.fill(false);
    let mut component = vec![0; players];
    for root in finished.into_iter().rev() {
        search(root, &mut backward, &mut seen, |player| component[player] = root);
    }
    component
}

/// A depth-first search with its own stack, since a ladder of players can be very long. It uses up
/// the arrows that it follows.
fn search(root: usize, arrows: &mut [Vec<u32>], seen: &mut [bool], mut finish: impl FnMut(usize)) {
    let mut is_new = |player: usize| !std::mem::replace(&mut seen[player], true);
    let mut path = Vec::from_iter(is_new(root).then_some(root));
    while let Some(&player) = path.last() {
        match arrows[player].pop() {
            Some(next) => path.extend(is_new(next as usize).then_some(next as usize)),
            None => {
                path.pop();
                finish(player);
            }
        }
    }
}
