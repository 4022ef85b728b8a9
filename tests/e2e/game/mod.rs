//! Campaigns, played through commands and Maildirs.
