"""An entailment model that reads no pair twice, without the database that does this for a run."""

from news_resources.models.entailment import MODEL


class Remembered:
    name = MODEL

    def __init__(self, read):
        self.read, self.known = read, {}

    def infer(self, pairs):
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in self.known]:
            self.known.update(zip(new, self.read(new), strict=True))
        return [self.known[pair] for pair in pairs]
