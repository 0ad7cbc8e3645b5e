//! Balls that can never meet each other, and so need not be moved one by one.
//!
//! A map of where these *members* stood when the convoy formed stays good, since all those of one
//! velocity only shift as a whole. To see whether a ball of the list has hit one, shift that ball
//! back by each of the members' velocities, and look at the map. So a step costs the list's balls
//! times the velocities, however many members there are.
//!
//! Two kinds of balls are known never to meet each other:
//!
//! - those of one velocity, in different cells. Balls at rest are the commonest case;
//! - those that have lasted a whole lap, since the next lap repeats it. To find them, all balls are
//!   [marked](Sums::marked) once a lap. Pieces have no mark, so a ball that still has one has lasted.

use std::mem::{replace, swap, take};

use super::list::BallList;
use super::sums::Sums;
use super::torus::Torus;

/// Stands in [`Convoy::map`] for a cell that holds no member.
const EMPTY: u32 = u32::MAX;
/// A look at the map costs about as much as moving this many balls of the list.
const LOOK_UP_COST: usize = 3;
/// Forming a convoy anew is at most this many steps' work for each ball.
const FORMING_COST: usize = 64;

#[derive(Default)]
pub struct Convoy {
    torus: Torus,
    /// The list as it was when the convoy formed. A ball that is not a member, or no longer, has no
    /// mass here.
    start: BallList,
    /// The number of members.
    len: usize,
    /// For each cell, the index in `start` of the member that stood there.
    map: Vec<u32>,
    /// One for each velocity that members have.
    groups: Vec<VelocityGroup>,
    /// The steps since the convoy formed.
    age: u64,
    /// The step after which the marks are at least a lap old.
    next_review: u64,
}

struct VelocityGroup {
    velocity: u32,
    /// How far its members have moved since the convoy formed.
    shift: u32,
}

impl Convoy {
    /// Empties the convoy for another puzzle.
    pub fn reset(&mut self, torus: Torus) {
        self.torus = torus;
        self.next_review = torus.size.into();
        self.start.reset(torus);
        self.clear();
    }

    fn clear(&mut self) {
        self.start.clear();
        self.groups.clear();
        self.len = 0;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn mass(&self) -> u64 {
        self.start.mass()
    }

    /// Takes the balls of the commonest velocity out of `list`, if that saves time.
    pub fn form_by_velocity(&mut self, list: &mut BallList) {
        // Fewer balls than this make a whole lap sooner than the map is cleared.
        if list.len() < usize::from(self.torus.size) {
            return;
        }
        let velocities = list.velocities();
        // A velocity that most balls have is all but sure to be among these three.
        for quarter in 1..4 {
            let common = velocities[velocities.len() * quarter / 4];
            let members: u32 = velocities.iter().map(|&other| u32::from(other == common)).sum();
            if pays(members as usize, list.len() - members as usize, 1) {
                return self.form(list, &[common], |_, velocity| velocity == common);
            }
        }
    }

    /// Between steps: gives up a convoy that no longer pays, and once a lap looks for a better one.
    #[inline(always)]
    pub fn review(&mut self, list: &mut BallList, steps_done: u64) {
        // Giving up has its cost too, so that waits until the list is twice too long.
        if self.len > 0 && !pays(2 * self.len, list.len(), self.groups.len()) {
            self.disband(list);
        }
        if steps_done >= self.next_review {
            self.next_review = steps_done + u64::from(self.torus.size);
            let step_cost = list.len() * (1 + LOOK_UP_COST * self.groups.len());
            let lap_cost = step_cost.saturating_mul(self.torus.size.into());
            if lap_cost > FORMING_COST * (list.len() + self.len) {
                self.form_by_marks(list);
            }
        }
    }

    /// Makes members of the marked balls, if that saves time. Then it marks all.
    fn form_by_marks(&mut self, list: &mut BallList) {
        self.disband(list);
        let mut members = 0;
        let mut velocities = Vec::new();
        let mut is_listed = vec![false; self.torus.cell_count()];
        for (ball, &velocity) in list.balls().iter().zip(list.velocities()) {
            if ball.is_marked() {
                members += 1;
                if !replace(&mut is_listed[self.torus.cell(velocity)], true) {
                    velocities.push(velocity);
                }
            }
        }
        if pays(members, list.len() - members, velocities.len()) {
            self.form(list, &velocities, |ball, _| ball.is_marked());
        }
        for ball in list.balls_mut() {
            *ball = ball.marked();
        }
    }

    /// `may_join` gets a ball and its velocity. All that it accepts must have one of `velocities`.
    fn form(
        &mut self,
        list: &mut BallList,
        velocities: &[u32],
        may_join: impl Fn(Sums, u32) -> bool,
    ) {
        let torus = self.torus;
        swap(&mut self.start, list);
        self.map.clear();
        self.map.resize(torus.cell_count(), EMPTY);
        let mut outsiders = Vec::new();
        for (index, ((place, ball), &velocity)) in
            self.start.entries().zip(self.start.velocities()).enumerate()
        {
            let member = &mut self.map[torus.cell(place)];
            // A second ball in a member's cell stays in the list, and so meets it in the next step.
            if may_join(ball, velocity) && *member == EMPTY {
                *member = index as u32;
            } else {
                outsiders.push(index);
            }
        }
        for &index in &outsiders {
            list.push(self.start.places()[index], take(&mut self.start.balls_mut()[index]));
        }
        self.len = self.start.len() - outsiders.len();
        self.groups.extend(velocities.iter().map(|&velocity| VelocityGroup { velocity, shift: 0 }));
        self.age = 0;
    }

    /// Makes the move that `list` has just made, and hands it the members that its balls have hit.
    /// Returns how often it looked at the map.
    #[inline(always)]
    pub fn advance(&mut self, list: &mut BallList) -> usize {
        let torus = self.torus;
        let moved = list.len();
        self.age += 1;
        for group in &mut self.groups {
            group.shift = torus.moved(group.shift, group.velocity);
            let shift_back = torus.reversed(group.shift);
            for index in 0..moved {
                let place = list.places()[index];
                let member = &mut self.map[torus.cell(torus.moved(place, shift_back))];
                // `EMPTY` is past the end, so it has no velocity.
                if self.start.velocities().get(*member as usize) == Some(&group.velocity) {
                    list.push(place, take(&mut self.start.balls_mut()[*member as usize]));
                    *member = EMPTY;
                    self.len -= 1;
                }
            }
        }
        moved * self.groups.len()
    }

    /// Puts every member back in `list`.
    pub fn disband(&mut self, list: &mut BallList) {
        for ((place, ball), &velocity) in self.start.entries().zip(self.start.velocities()) {
            if ball.mass > 0 {
                list.push(self.torus.after_steps(place, velocity, self.age), ball);
            }
        }
        self.clear();
    }
}

/// Whether looking up the other balls costs less than moving the members.
fn pays(members: usize, others: usize, velocities: usize) -> bool {
    LOOK_UP_COST.saturating_mul(others).saturating_mul(velocities) < members
}
