#pragma once

#include "runtime/type.h"

#include <iterator>

namespace gatewalk::runtime {

/// Entries in the order of insertion, and a hash table of their indices once there are more than a few.
struct Dict : Object {
    static Type kType;

    struct Entry {
        /// Absent once removed.
        Value key;
        Value value;
        int64_t hash;
    };

    static Dict* make(Type* type = &kType) { return runtime::make<Dict>(type); }

    size_t size() const { return m_size; }
    /// Null if there is no such key. Valid until a key is added or removed.
    Value* find(Value key);
    Value get(Value key) {
        const Value* found = find(key);
        return found ? *found : kAbsent;
    }
    void set(Value key, Value value) { slot(key) = value; }
    /// The value for `key`. A new key's is absent, and the caller sets it before anything else can run.
    Value& slot(Value key);
    /// The value that it had, or absent.
    Value remove(Value key);
    /// The same with the key as it was stored: 1, where 1.0 was asked for.
    Entry removeEntry(Value key);
    /// The dict is not empty.
    Entry removeLast();
    Entry removeFirst();
    void clear();
    void reserve(size_t count);
    Dict* copy(Type* type = &kType);
    /// `dict.update(source)`: a mapping, or an iterable of pairs.
    void update(Value source);

    /// The first entry at or after `position`, which moves past it; null at the end.
    Entry* next(size_t& position) const {
        for (position = position < m_first ? m_first : position; position < m_used;) {
            if (Entry& entry = m_entries[position++]; entry.key.isPresent())
                return &entry;
        }
        return nullptr;
    }
    /// The last entry before `position`, which moves onto it; null at the start.
    Entry* previous(size_t& position) const;

    /// `for (const Dict::Entry& entry : *dict)`, which is safe even if the dict changes meanwhile.
    struct Cursor {
        const Dict* dict;
        size_t position = 0;
        Entry* entry = dict->next(position);
        Entry& operator*() const { return *entry; }
        void operator++() { entry = dict->next(position); }
        bool operator==(std::default_sentinel_t) const { return entry == nullptr; }
    };
    Cursor begin() const { return {this}; }
    std::default_sentinel_t end() const { return {}; }

private:
    Entry* findEntry(Value key, int64_t hash);
    Entry* findEntryByEquality(Value key, int64_t hash);
    template <class Matches>
    Entry* probe(int64_t hash, Matches matches);
    Entry& append(Value key, int64_t hash);
    void addToIndex(uint32_t position);
    Entry take(Entry& entry);
    void rebuild(size_t capacity);

    Entry* m_entries = nullptr;
    /// Each is 0 or an entry's position plus 1.
    uint32_t* m_index = nullptr;
    uint32_t m_size = 0;
    /// No entry before the first or from `m_used` on is in use.
    uint32_t m_first = 0;
    uint32_t m_used = 0;
    uint32_t m_capacity = 0;
    uint32_t m_indexMask = 0;
    uint32_t m_indexFill = 0;
};

/// The keywords of a call, as for `**kwargs`.
Dict* keywordsOf(Args args);
/// A read-only view, as `types.MappingProxyType` makes.
Value mappingProxy(Value mapping);
bool isMappingProxy(Value value);

} // namespace gatewalk::runtime
