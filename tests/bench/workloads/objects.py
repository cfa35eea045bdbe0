SCALE = 1


class Account:
    def __init__(self, balance):
        self.balance = balance
        self.moves = 0

    def send(self, other, amount):
        if amount > self.balance:
            raise ValueError("insufficient funds")
        self.balance -= amount
        other.balance += amount
        self.moves += 1


accounts = [Account(100 + i) for i in range(50)]
refused = 0
for i in range(25000 * SCALE):
    try:
        accounts[i % 50].send(accounts[i * 7 % 47], i % 90)
    except ValueError:
        refused += 1
print(refused, sum(a.moves for a in accounts))
