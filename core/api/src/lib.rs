//! Runs any Stepcheck request: the one door for the worker and the command line.
