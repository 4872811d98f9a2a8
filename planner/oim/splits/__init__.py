"""The best split of an army's PS."""
