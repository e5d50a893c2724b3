//! Stepcheck's C front end and interpreter.
