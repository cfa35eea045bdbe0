# %% The answers, as a tool might return them
from collections import Counter

answers = ["Yes", "no", "YES ", "maybe", "No", "yes"]


# %% Count them
def tidy(answer: str) -> str:
    return answer.strip().lower()


tally = Counter(tidy(answer) for answer in answers)
for answer, votes in tally.most_common():
    print(f"{answer:>5} {'#' * votes}")

# %% Save the result, which the built-in gate refuses
with open("tally.txt", "w") as file:
    file.write(str(tally))
