//! ISPL models.
