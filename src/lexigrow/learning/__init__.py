"""Learning word meanings from utterances and scenes."""
