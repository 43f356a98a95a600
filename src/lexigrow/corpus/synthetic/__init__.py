"""A generator of caregiver speech, which stands in for transcripts that cannot be redistributed."""
