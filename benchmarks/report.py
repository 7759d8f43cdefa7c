"""A line of the benchmark's output."""


def report(label: str, figures: str, target: str = "", *, met: bool = True) -> None:
    verdict = f"{'met' if met else 'MISSED'}: {target}" if target else ""
    print(f"  {label:<46} {figures}   {verdict}".rstrip(), flush=True)
