//! Finds the forms in the text of a mail.
