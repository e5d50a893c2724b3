//! Words Stepcheck's facts in English and Chinese.
