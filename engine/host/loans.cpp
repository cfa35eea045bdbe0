#include "host/loans.h"

#include "host/rows.h"
#include "host/talk/allowances.h"
#include "host/wire.h"
#include "runtime/containers/tuple.h"
#include "runtime/foreign.h"
#include "runtime/text/text.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace gatewalk::host {

using namespace runtime;

struct Loans::Loan {
    Value array;
    /// As in `Row`.
    Value whole;
    Vector<size_t> shape;
    /// In C's order.
    Vector<char> bytes;
    Value::Tag kind;
    bool isWritable;
    bool isChanged = false;

    size_t itemSize() const { return kind == Value::Tag::Bool ? 1 : sizeof(int64_t); }
};

/// What is left of a loan once its first `depth` axes have been indexed.
struct Loans::Part {
    Loan* loan;
    size_t depth = 0;
    /// Among the parts of that depth.
    size_t position = 0;

    bool isItem() const { return depth == loan->shape.size(); }
    char* item() const { return loan->bytes.data() + position * loan->itemSize(); }

    /// False unless all are integers within their axes.
    bool descend(Values indices) {
        for (const Value given : indices) {
            const Value index = numberInScalar(given).orElse(given);
            if (!index.isInt() || isItem())
                return false;
            const size_t extent = loan->shape[depth++];
            const size_t along = static_cast<size_t>(index.asInt()) + (index.asInt() < 0 ? extent : 0);
            if (along >= extent)
                return false;
            position = position * extent + along;
        }
        return true;
    }

    Tuple* indices() const {
        Vector<Value> backwards;
        for (size_t axis = depth, rest = position; axis-- > 0; rest /= loan->shape[axis])
            backwards.push(rest % loan->shape[axis]);
        std::ranges::reverse(backwards);
        return Tuple::make(backwards.span());
    }
};

struct Loans::Roots : Object {
    Vector<Loan> loans;
    Streak streak;
};

std::optional<Loans::Part> Loans::find(Value array, Value key) const {
    const Row* row = asRow(array);
    // The worker may have reshaped a row that it knows.
    const bool isOwnRow = row && row->handle.isAbsent();
    for (Loan& loan : m_roots ? m_roots->loans.span() : std::span<Loan>()) {
        if (!(isOwnRow ? loan.whole.is(row->whole) : loan.array.is(array)))
            continue;
        Tuple* several = key.isPresent() ? key.exactly<Tuple>() : nullptr;
        Part part{&loan};
        if ((!isOwnRow || part.descend(row->indices->items())) &&
            part.descend(several ? several->items() : Values(&key, key.isPresent() ? 1 : 0)))
            return part;
    }
    return std::nullopt;
}

Value Loans::read(Value array, Value key) const {
    const std::optional<Part> part = find(array, key);
    if (!part)
        return kAbsent;
    const Loan* loan = part->loan;
    if (!part->isItem())
        return makeRow(loan->whole, part->indices());
    const char* place = part->item();
    if (loan->kind == Value::Tag::Bool)
        return makeScalar(*place != 0);
    int64_t bits = 0;
    std::memcpy(&bits, place, sizeof bits);
    // The engine keeps a NaN's identity in its spare bits, so numpy's bits must not come through.
    const bool isNan = loan->kind == Value::Tag::Float && std::isnan(std::bit_cast<double>(bits));
    return makeScalar(isNan ? Value(std::copysign(NAN, std::bit_cast<double>(bits))) : Value(loan->kind, bits));
}

bool Loans::write(Value array, Value key, Value item) {
    const std::optional<Part> part = find(array, key);
    if (!part || !part->isItem() || !part->loan->isWritable)
        return false;
    Loan* loan = part->loan;
    char* place = part->item();
    Value number = numberInScalar(item).orElse(item);
    if (number.isInt() && loan->kind == Value::Tag::Float)
        number = static_cast<double>(number.asInt());
    if (number.tag() != loan->kind || (number.isFloat() && std::isnan(number.asFloat())))
        return false;
    const int64_t bits = number.asInt();
    if (number.isBool())
        *place = static_cast<char>(bits);
    else
        std::memcpy(place, &bits, sizeof bits);
    return loan->isChanged = true;
}

Value Loans::length(Value array) const {
    const std::optional<Part> part = find(array);
    return part ? Value(part->loan->shape[part->depth]) : kAbsent;
}

void Loans::Streak::extend(Value array, bool gaveRow) {
    constexpr size_t kMostArrays = 16;
    const Value* known = std::ranges::find_if(arrays, [array](Value each) { return each.is(array); });
    const bool isRecent = known != arrays.end() && static_cast<size_t>(arrays.end() - known) <= recent;
    if (known != arrays.end() || arrays.size() == kMostArrays)
        arrays.erase(known == arrays.end() ? 0 : known - arrays.begin());
    arrays.push(array);
    rows += gaveRow ? 1 : 0;
    items = gaveRow ? 0 : items + 1;
    recent = gaveRow ? 0 : std::min(recent + (isRecent ? 0 : 1), kMostArrays);
}

Vector<Value> Loans::Streak::request() const {
    constexpr size_t kShortest = 8;
    constexpr size_t kBytesPerRequest = 4096;
    constexpr size_t kShareOfMemory = 16;
    const bool isForRow = items == 0;
    const size_t length = isForRow ? rows : items;
    // A loan is asked for when the streak's length reaches a power of two. For rows it is asked for a few times
    // running: in `c[i][j] += a[i][j]`, a loan that begins at `a[i]` ends at once, as the row `c[i]` is still the
    // worker's.
    const size_t tries = isForRow ? std::bit_width(length) : 1;
    if (length < kShortest || length - std::bit_floor(length) >= tries)
        return {};
    Vector<Value> arguments = tagged({std::min(length * kBytesPerRequest, memoryLimit() / kShareOfMemory)})->items;
    arguments.append(arrays.span().last(isForRow ? arrays.size() : recent));
    return arguments;
}

Loans::Streak Loans::streak() const {
    return m_roots ? m_roots->streak : Streak();
}

void Loans::setStreak(const Streak& streak) {
    if (!m_roots) {
        Roots* made = allocate(Roots{{&ObjectType}, {}, {}});
        moduleState("loans"_s) = made;
        m_roots = made;
    }
    m_roots->streak = streak;
}

void Loans::begin(const Streak& streak, Value answer) {
    enum Field : uint8_t { kArray, kWhole, kZero, kIsWritable, kBytes, kShape };
    setStreak(streak);
    for (const Value each : expectList(answer)) {
        const Values parts = expectList(each);
        if (parts.size() <= kShape || !bytesOf(parts[kBytes]) || makeScalar(parts[kZero]).isAbsent() ||
            !isForeign(parts[kWhole]) || typeOf(parts[kWhole])->nativeBase != &ObjectType)
            malformed();
        Loan loan{parts[kArray],
                  parts[kWhole],
                  {},
                  Vector<char>(*bytesOf(parts[kBytes])),
                  parts[kZero].tag(),
                  parts[kIsWritable].is(true)};
        size_t size = loan.itemSize();
        for (const Value extent : parts.subspan(kShape)) {
            loan.shape.push(expectInteger(extent));
            if (__builtin_mul_overflow(size, loan.shape.back(), &size))
                malformed();
        }
        if (size != loan.bytes.size())
            malformed();
        m_roots->loans.push(loan);
    }
}

void Loans::end(const std::function<void(Values)>& giveBack) {
    if (!m_roots)
        return;
    m_roots->streak = {};
    for (Vector<Loan>& loans = m_roots->loans; !loans.empty(); loans.pop()) {
        if (!loans.back().isChanged)
            continue;
        const Value parts[] = {loans.back().array, makeBytes({loans.back().bytes.data(), loans.back().bytes.size()})};
        try {
            giveBack(parts);
        } catch (const Raised&) {
            loans.pop();
            throw;
        } catch (const Stopped&) {
            if (Runtime::current().log.stop.reason == Stop::Reason::HostFailed)
                loans.pop();
            throw;
        }
    }
}

} // namespace gatewalk::host
