//! The referee's work: filings, requests, battles and turns.
