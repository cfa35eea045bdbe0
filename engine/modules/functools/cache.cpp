#include "modules/functools/cache.h"

#include "modules/support.h"

namespace gatewalk::modules {
namespace {

struct CachedFunction : Object {
    static Type kType;

    Value function;
    /// None or an int.
    Value limit;
    /// Gives the named tuple of `cache_info`, which is made only if a program asks.
    Value getInfoClass;
    /// From the least recently used on.
    Dict* results = nullptr;
    int64_t hits = 0;
    int64_t misses = 0;
    bool isTyped = false;
};

Value cacheKey(Args args, bool isTyped) {
    if (!isTyped && args.keywordNames.empty())
        return args.count == 1 && (args[0].isInt() || args[0].exactly<Str>()) ? args[0]
                                                                              : Tuple::make(args.positional());
    const Values values(args.values, args.count + args.keywordNames.size());
    Vector<Value> parts(values);
    // No argument can be this type, so it keeps names apart from values.
    parts.push(&CachedFunction::kType);
    parts.append(args.keywordNames);
    for (const Value value : isTyped ? values : Values{})
        parts.push(typeOf(value));
    return Tuple::make(parts.span());
}

Value callCached(Value self, Args args) {
    auto* cache = self.to<CachedFunction>();
    const bool isBounded = cache->limit.isInt();
    if (isBounded && cache->limit.asInt() == 0) {
        ++cache->misses;
        return call(cache->function, args);
    }
    const Value key = cacheKey(args, cache->isTyped);
    Value result = isBounded ? cache->results->remove(key) : cache->results->get(key);
    ++(result.isPresent() ? cache->hits : cache->misses);
    if (result.isPresent() && !isBounded)
        return result;
    if (result.isAbsent())
        result = call(cache->function, args);
    cache->results->set(key, result);
    if (isBounded && cache->results->size() > static_cast<size_t>(cache->limit.asInt()))
        cache->results->removeFirst();
    return result;
}

Value cacheInfo(Args args) {
    const auto* cache = args.self<CachedFunction>();
    return call(call(cache->getInfoClass, {}), {cache->hits, cache->misses, cache->limit, cache->results->size()});
}

Value clearCache(Args args) {
    auto* cache = args.self<CachedFunction>();
    cache->results->clear();
    cache->hits = cache->misses = 0;
    return kNone;
}

constinit NativeFunction cacheMembers[] = {
    method("cache_info", "", cacheInfo),
    method("cache_clear", "", clearCache),
    method("__copy__", "", returnSelf),
    method("__deepcopy__", "memo, /", returnSelf),
};

Type CachedFunction::kType{{
    .name = "functools._lru_cache_wrapper",
    .slots = {.call = callCached},
    .members = cacheMembers,
    .isFinal = true,
    .hasAttributes = true,
    .bindsSelf = true,
}};

} // namespace

Value makeCachedFunction(Args args) {
    auto* cache = make<CachedFunction>();
    cache->function = args[0];
    cache->limit = args[1].isNone() ? kNone : Value(toInt64(args[1]));
    cache->isTyped = isTrue(args[2]);
    cache->getInfoClass = args[3];
    cache->results = Dict::make();
    return cache;
}

} // namespace gatewalk::modules
