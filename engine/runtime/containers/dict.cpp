// The hash table behind `dict`. Its Python methods are in dict_methods.cpp.
//
// A removed entry stays in place with an absent key, and the index keeps pointing at it, until the next rebuild.

#include "runtime/containers/dict.h"

#include "runtime/budget.h"
#include "runtime/containers/tuple.h"
#include "runtime/errors.h"
#include "runtime/iteration.h"
#include "runtime/numbers/numbers.h"
#include "runtime/operations.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace gatewalk::runtime {
namespace {

/// Up to this many entries, comparing every hash is quicker than an index.
constexpr size_t kUnindexedCapacity = 8;

/// Visits every slot eventually. Consecutive integers start at consecutive slots, and the high bits of the hash part
/// those that collide.
class Probe {
public:
    Probe(int64_t hash, size_t mask) : m_slot(hash & mask), m_rest(hash), m_mask(mask) {}
    size_t slot() const { return m_slot; }
    void advance() {
        m_rest >>= 5U;
        m_slot = (m_slot * 5 + 1 + m_rest) & m_mask;
    }

private:
    size_t m_slot;
    uint64_t m_rest;
    size_t m_mask;
};

/// `hash`, with its common cases inlined.
int64_t hashKey(Value key) {
    if (Str* text = key.exactly<Str>())
        return text->hash();
    return key.isInt() ? hashInt(key.asInt()) : hash(key);
}

bool sameItems(Tuple* left, Tuple* right) {
    return std::ranges::equal(left->items(), right->items(),
                              [](Value first, Value second) { return first.is(second); });
}

/// Settles the common cases of two keys with the same hash without running any Python code.
bool isSurelyEqual(Value stored, Value key) {
    if (stored.is(key))
        return true;
    if (const Str* text = key.exactly<Str>())
        return stored.exactly<Str>() && compareTexts(CompareOp::Equal, text, stored.to<Str>());
    return key.exactly<Tuple>() && stored.exactly<Tuple>() && sameItems(stored.to<Tuple>(), key.to<Tuple>());
}

void addPairs(Dict* dict, Value pairs) {
    size_t number = 0;
    for (const Value pair : Each(pairs)) {
        if (!typeOf(pair)->slots.iter && !typeOf(pair)->slots.getItem)
            raise(TypeError, "cannot convert dictionary update sequence element #{} to a sequence", number);
        Tuple* parts = Tuple::from(pair);
        if (parts->size() != 2)
            raise(ValueError, "dictionary update sequence element #{} has length {}; 2 is required", number,
                  parts->size());
        dict->set(parts->at(0), parts->at(1));
        ++number;
    }
}

} // namespace

template <class Matches>
Dict::Entry* Dict::probe(int64_t hash, Matches matches) {
    Entry* const entries = m_entries;
    if (!m_index) {
        for (Entry *entry = entries, *end = entries + m_used; entry != end; ++entry) {
            if (entry->hash == hash && matches(*entry))
                return entry;
        }
        return nullptr;
    }
    const uint32_t* const index = m_index;
    for (Probe probe(hash, m_indexMask); index[probe.slot()] != 0; probe.advance()) {
        Entry* entry = &entries[index[probe.slot()] - 1];
        if (entry->hash == hash && matches(*entry))
            return entry;
    }
    return nullptr;
}

inline Dict::Entry* Dict::findEntry(Value key, int64_t hash) {
    bool isUnsure = false;
    Entry* entry = probe(hash, [&](const Entry& candidate) {
        if (isSurelyEqual(candidate.key, key))
            return true;
        isUnsure |= candidate.key.isPresent();
        return false;
    });
    return entry || !isUnsure ? entry : findEntryByEquality(key, hash);
}

Dict::Entry* Dict::findEntryByEquality(Value key, int64_t hash) {
    // `__eq__` may change the dict. The old arrays stay readable, and then the search starts again.
    for (;;) {
        const Entry* const entries = m_entries;
        Entry* entry = probe(hash, [key](const Entry& candidate) {
            countWork();
            return candidate.key.isPresent() && equal(candidate.key, key);
        });
        if (entries == m_entries && (!entry || entry->key.isPresent()))
            return entry;
    }
}

Value* Dict::find(Value key) {
    Entry* entry = findEntry(key, hashKey(key));
    return entry ? &entry->value : nullptr;
}

Value& Dict::slot(Value key) {
    const int64_t hash = hashKey(key);
    Entry* entry = findEntry(key, hash);
    return (entry ? *entry : append(key, hash)).value;
}

Dict::Entry& Dict::append(Value key, int64_t hash) {
    if (m_used == m_capacity || (m_index && m_indexFill == m_capacity))
        rebuild(grownCapacity(m_size, m_size + size_t{1}));
    Entry& entry = m_entries[m_used];
    entry.key = key;
    entry.hash = hash;
    if (m_index)
        addToIndex(m_used);
    ++m_used;
    ++m_size;
    return entry;
}

void Dict::addToIndex(uint32_t position) {
    Probe probe(m_entries[position].hash, m_indexMask);
    while (m_index[probe.slot()] != 0)
        probe.advance();
    m_index[probe.slot()] = position + 1;
    ++m_indexFill;
}

void Dict::rebuild(size_t capacity) {
    const size_t indexSize = capacity > kUnindexedCapacity ? std::bit_ceil(capacity + capacity / 2) : 0;
    auto* entries = allocateArray<Entry>(capacity);
    auto* index = indexSize > 0 ? allocateArray<uint32_t>(indexSize) : nullptr;
    std::copy_if(m_entries + m_first, m_entries + m_used, entries,
                 [](const Entry& entry) { return entry.key.isPresent(); });
    m_entries = entries;
    m_index = index;
    m_first = 0;
    m_used = m_size;
    m_capacity = capacity;
    m_indexMask = indexSize - 1;
    m_indexFill = 0;
    for (uint32_t position = 0; index && position < m_used; ++position)
        addToIndex(position);
}

void Dict::reserve(size_t count) {
    if (count > m_capacity)
        rebuild(count <= kUnindexedCapacity ? count : grownCapacity(0, count));
}

Dict::Entry Dict::take(Entry& entry) {
    const Entry taken = std::exchange(entry, {});
    --m_size;
    while (m_used > m_first && m_entries[m_used - 1].key.isAbsent())
        --m_used;
    while (m_first < m_used && m_entries[m_first].key.isAbsent())
        ++m_first;
    return taken;
}

Value Dict::remove(Value key) {
    return removeEntry(key).value;
}

Dict::Entry Dict::removeEntry(Value key) {
    Entry* entry = findEntry(key, hashKey(key));
    return entry ? take(*entry) : Entry{kAbsent, kAbsent, 0};
}

Dict::Entry Dict::removeLast() {
    return take(m_entries[m_used - 1]);
}

Dict::Entry Dict::removeFirst() {
    return take(m_entries[m_first]);
}

void Dict::clear() {
    Type* const kept = type;
    *this = {};
    type = kept;
}

Dict::Entry* Dict::previous(size_t& position) const {
    for (position = std::min<size_t>(position, m_used); position > m_first;) {
        if (Entry& entry = m_entries[--position]; entry.key.isPresent())
            return &entry;
    }
    return nullptr;
}

Dict* Dict::copy(Type* type) {
    Dict* result = make(type);
    result->reserve(m_size);
    for (const Entry& entry : *this)
        result->append(entry.key, entry.hash).value = entry.value;
    return result;
}

void Dict::update(Value source) {
    if (const Dict* other = source.as<Dict>(); other && other->type->slots.iter == kType.slots.iter) {
        countWork(other->size());
        if (m_size == 0)
            reserve(other->size());
        for (const Entry entry : *other) {
            Entry* known = findEntry(entry.key, entry.hash);
            (known ? *known : append(entry.key, entry.hash)).value = entry.value;
        }
    } else if (const Value keys = findAttribute(source, "keys"_s); keys.isPresent()) {
        for (const Value key : collect(call(keys, Arguments())))
            set(key, getItem(source, key));
    } else {
        addPairs(this, source);
    }
}

Dict* keywordsOf(Args args) {
    Dict* keywords = Dict::make();
    for (size_t i = 0; i < args.keywordNames.size(); ++i)
        keywords->set(args.keywordNames[i], args.keywordValues()[i]);
    return keywords;
}

} // namespace gatewalk::runtime
