//! Hunts on pretended programs, which cost no process.

mod catalogue;
mod conditions;
mod edited_tables;
mod pretend;
mod stages;
