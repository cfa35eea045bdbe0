#include "modules/itertools/itertools.h"

#include <algorithm>
#include <numeric>

namespace gatewalk::modules::itertools {
namespace {

/// Yields one tuple of `width` items for each arrangement of `indices`.
struct Arranging : Object {
    enum class Stage : uint8_t { Fresh, Running, Done };

    /// One for each position, or a single one for all.
    Vector<Tuple*> pools;
    Vector<uint32_t> indices;
    size_t width = 0;
    Stage stage = Stage::Fresh;
};

/// `Advance` moves to the next arrangement, and returns false after the last.
template <bool (*Advance)(Arranging&)>
struct Arranged : Arranging {
    Value next() {
        stage = stage == Stage::Fresh || (stage == Stage::Running && Advance(*this)) ? Stage::Running : Stage::Done;
        if (stage == Stage::Done)
            return kAbsent;
        countWork(indices.size() / 4);
        Tuple* result = Tuple::makeUnfilled(width);
        for (size_t i = 0; i < width; ++i)
            result->at(i) = pools[pools.size() == 1 ? 0 : i]->at(indices[i]);
        return result;
    }
};

bool advanceProduct(Arranging& state) {
    for (size_t i = state.width; i-- > 0; state.indices[i] = 0) {
        if (++state.indices[i] < state.pools[i]->size())
            return true;
    }
    return false;
}

/// Each index exceeds the one before it by at least `Gap`.
template <uint32_t Gap>
bool advanceCombination(Arranging& state) {
    for (size_t i = state.width; i-- > 0;) {
        if (state.indices[i] + 1 + Gap * (state.width - 1 - i) < state.pools[0]->size()) {
            for (++state.indices[i]; ++i < state.width;)
                state.indices[i] = state.indices[i - 1] + Gap;
            return true;
        }
    }
    return false;
}

bool advancePermutation(Arranging& state) {
    // With the unused indices in falling order, the next full permutation must change the used ones.
    std::reverse(state.indices.begin() + state.width, state.indices.end());
    return std::next_permutation(state.indices.begin(), state.indices.end());
}

Value newProduct(Args args) {
    for (const Value name : args.keywordNames) {
        if (name.to<Str>()->view() != "repeat")
            raise(TypeError, "'{}' is an invalid keyword argument for product()", name.to<Str>()->view());
    }
    const int64_t repeat = toInt64(args.keyword("repeat").orElse(1));
    if (repeat < 0)
        raise(ValueError, "repeat argument cannot be negative");
    const size_t count = args.count - 1;
    auto* state = make<Arranging>(args.self<Type>());
    state->width = sizeProduct(count, repeat);
    state->pools.resize(state->width);
    state->indices.resize(state->width);
    for (size_t i = 0; i < state->width; ++i, countWork()) {
        state->pools[i] = i < count ? Tuple::from(args[i + 1]) : state->pools[i - count];
        if (state->pools[i]->size() == 0)
            state->stage = Arranging::Stage::Done;
    }
    return state;
}

enum class Selection { Combinations, WithReplacement, Permutations };

template <Selection Kind>
Value newSelection(Args args) {
    Tuple* pool = Tuple::from(args[1]);
    if (Kind == Selection::Permutations && args[2].isGiven() && !isInteger(args[2]))
        raise(TypeError, "Expected int as r");
    const int64_t width = Kind == Selection::Permutations && !args[2].isGiven() ? pool->size() : toInt64(args[2]);
    if (width < 0)
        raise(ValueError, "r must be non-negative");
    auto* state = make<Arranging>(args.self<Type>());
    state->pools.push(pool);
    state->width = width;
    if (state->width > pool->size() && (Kind != Selection::WithReplacement || pool->size() == 0))
        state->stage = Arranging::Stage::Done;
    else
        state->indices.resize(Kind == Selection::Permutations ? pool->size() : width);
    if (Kind != Selection::WithReplacement)
        std::iota(state->indices.begin(), state->indices.end(), 0);
    return state;
}

constinit std::array productMembers{constructor("*iterables, **options", newProduct)};
constinit std::array combinationMembers{constructor("iterable, r", newSelection<Selection::Combinations>)};
constinit std::array replacementMembers{constructor("iterable, r", newSelection<Selection::WithReplacement>)};
constinit std::array permutationMembers{constructor("iterable, r=None", newSelection<Selection::Permutations>)};

Type ProductType{iteratorType<Arranged<advanceProduct>>("itertools.product", productMembers)};
Type CombinationsType{iteratorType<Arranged<advanceCombination<1>>>("itertools.combinations", combinationMembers)};
Type ReplacementType{
    iteratorType<Arranged<advanceCombination<0>>>("itertools.combinations_with_replacement", replacementMembers)};
Type PermutationsType{iteratorType<Arranged<advancePermutation>>("itertools.permutations", permutationMembers)};

} // namespace

void addCombinatoricTypes(Module* module) {
    addTypes(module, {&ProductType, &CombinationsType, &ReplacementType, &PermutationsType});
}

} // namespace gatewalk::modules::itertools
