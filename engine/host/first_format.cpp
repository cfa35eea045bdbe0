#include "host/first_format.h"

#include "base/strings.h"
#include "base/utf8.h"
#include "host/call.h"
#include "host/callbacks.h"
#include "host/containers.h"
#include "host/mirrors.h"
#include "modules/json/json.h"
#include "runtime/containers/dict_views.h"
#include "runtime/evaluator.h"
#include "runtime/iteration.h"
#include "runtime/operations.h"
#include "runtime/runtime.h"
#include "runtime/text/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace gatewalk::host {

using namespace runtime;

namespace {

Value parseJson(std::string_view json) {
    try {
        return modules::json::decode(Str::make(utf8::validText(json)), {});
    } catch (const Raised&) {
        malformed();
    }
}

/// Whether the journal's value `stored` is `encoded`. For a guest only the number is compared, as the rest just
/// described it to the worker.
bool isStoredAs(Value encoded, Value stored) {
    const List* list = encoded.exactly<List>();
    if (!list) {
        const auto isNan = [](Value value) { return value.isFloat() && std::isnan(value.asFloat()); };
        return typeOf(encoded) == typeOf(stored) && (equal(encoded, stored) || (isNan(encoded) && isNan(stored)));
    }
    const RecursionGuard guard(" while handing a value over");
    const Values ours = list->items.span();
    const Values theirs = stored.exactly<List>() ? expectList(stored) : Values();
    const bool isGuest = ours.size() == 2 && ours[0].is("guest"_s) && theirs.size() > 2;
    return isGuest ? ours[1].is(theirs[1]) : stored.exactly<List>() && std::ranges::equal(ours, theirs, isStoredAs);
}

/// Whether the last value is a memo of `deepcopy`, which in version 1 always started with a list under its own `id`. A
/// memo's contents differ between releases of Gatewalk, so they are not compared.
bool endsWithMemo(Values stored) {
    constexpr int64_t kLeastId = int64_t{1} << 46U;
    const Values last = !stored.empty() && stored.back().exactly<List>() ? expectList(stored.back()) : Values();
    const Values items = last.size() == 3 && equal(last[0], "dict"_s) ? expectList(last[1]) : Values();
    return items.size() >= 2 && items[0].isInt() && items[0].asInt() >= kLeastId && items[1].exactly<List>();
}

/// The values of a request and its reply, whose containers are numbered together.
class CopyingExchange final : public Outgoing, public Incoming {
public:
    explicit CopyingExchange(Link& link)
        : Outgoing(link.objects, link.twins), Incoming(link.objects, link.twins), m_link(link) {}

    /// Takes the journal's next line if it is this message.
    bool say(Value kind, Args args) {
        const std::optional<std::string_view> line = m_link.conversation.lineInFirstFormat();
        if (!line || !line->starts_with('>'))
            return false;
        const Values stored = expectList(parseJson(line->substr(1)), 5);
        List* values = encodeAll({args.values, args.count + args.keywordNames.size()});
        if (!values->items.empty() && endsWithMemo(expectList(stored[1])))
            values->items.back() = expectList(stored[1]).back();
        if (!isStoredAs(tagged({kind, values, List::copyOf(args.keywordNames)}), List::copyOf(stored.first(3))))
            return false;
        m_link.conversation.passLineInFirstFormat();
        return true;
    }

    Value encode(Value value) override {
        if (!value.isObject() || value.exactly<Str>())
            return value;
        if (const Value reference = encodeReference(value); reference.isPresent())
            return reference;
        if (const Value data = encodeData(value); data.isPresent())
            return data;
        if (viewedDict(value))
            return tagged({"view"_s, Str::make(typeOf(value)->name), encodeAll(collect(value).span())});
        const Value copy = encodeLookalike(value);
        return copy.isPresent() ? copy : tagged({"guest"_s, -1 - m_link.objects.guestNumber(value)});
    }

    Value decode(Value item) override {
        const Values parts = item.exactly<List>() ? expectList(item) : Values();
        const std::string_view tag = parts.size() >= 2 ? expectText(parts[0])->view() : "";
        if (tag == "engine")
            return Incoming::decode(tagged({parts[0], ~expectInteger(parts[1])}));
        if (tag == "same")
            return containerAt(parts[1]);
        if (tag == "int")
            return call(&IntType, {expectText(parts[1]), 16});
        if (tag == "bytes")
            return callMethod(expectText(parts[1]), "encode"_s, {"latin-1"_s});
        if (tag == "made" && equal(parts[1], "builtins.float"_s))
            return call(&FloatType, {"nan"_s});
        if (item.exactly<Dict>())
            malformed();
        if (parts.size() != 4 || tag == "handle" || tag == "function")
            return Incoming::decode(item);
        const Value container = makeContainer(tag, decode(parts[2]));
        if (container.isAbsent())
            malformed();
        add(container);
        fill(container, decodeAll(parts[1]).span());
        return container;
    }

    /// The message's values, once the gates have seen them and its changes are made.
    Vector<Value> take(Values message, bool gatesFirst) {
        const Vector<Value> values = decodeAll(message[1]);
        Vector<Vector<Value>> contents;
        for (const Value change : expectList(message[3]))
            contents.push(decodeAll(expectList(change, 2)[1]));
        passGates(gated.span(), gatesFirst || values.empty() ? kAbsent : values[0]);
        for (size_t i = 0; i < contents.size(); ++i)
            fill(containerAt(expectList(expectList(message[3])[i])[0]), contents[i].span());
        return values;
    }

private:
    Value containerAt(Value place) {
        if (static_cast<uint64_t>(expectInteger(place)) >= m_containers.size())
            malformed();
        return m_containers[place.asInt()];
    }

    Link& m_link;
};

[[noreturn]] void refuseOtherTalk() {
    Runtime::current().stop(Stop::Reason::Unavailable, "the journal lacks this call to a library");
}

/// The parts of the worker's next message, whose classes are defined by then.
Values hearInFirstFormat(Link& link) {
    for (;;) {
        const std::string line(link.conversation.lineInFirstFormat().value_or(">"));
        if (line.size() < 2 || line.starts_with('>'))
            refuseOtherTalk();
        const std::string_view body = std::string_view(line).substr(1);
        uint32_t objectCount = 0;
        std::from_chars(body.data(), body.data() + body.size(), objectCount);
        link.conversation.passLineInFirstFormat(objectCount);
        if (line.starts_with('!'))
            throw Loss{Loss::Cause{body[0]}, utf8::validText(body.substr(1))};
        if (line.starts_with('*')) {
            Runtime::current().evaluator->printFromLibrary(expectText(parseJson(body))->view());
            continue;
        }
        const Values message = expectList(parseJson(strings::after(body, " ").value_or("")), 5);
        for (const Value definition : expectList(message[4])) {
            List* note = tagged({"class"_s});
            note->items.append(expectList(definition));
            defineMirror(link.objects, link.twins, note);
        }
        return message;
    }
}

bool isNextInFirstFormat(Link& link, std::string_view kind) {
    return link.conversation.lineInFirstFormat().value_or("").starts_with(fmt::format(R"(>["{}")", kind));
}

void answerInFirstFormat(Link& link, Values message) {
    CopyingExchange exchange(link);
    Value kind = "ok"_s;
    Value result;
    try {
        const std::string_view operation = message[0].to<Str>()->view();
        const Vector<Value> values = exchange.take(message, true);
        // The library was probing for an attribute, which the engine's class may have gained since.
        if (operation == "getattr" && values.size() == 2 && isNextInFirstFormat(link, "error"))
            raise(attributeError(values[0], expectText(values[1])));
        result = serveCallback(operation, values.span(), message[2]);
    } catch (const Raised& raised) {
        if (raised.error->type == &FinalAnswer)
            throw;
        kind = "error"_s;
        result = raised.error;
    }
    if (!exchange.say(kind, Arguments(&result, 1)))
        refuseOtherTalk();
}

} // namespace

Value callInFirstFormat(Link& link, Str* operation, Args args, bool gatesResult) {
    if (!link.conversation.lineInFirstFormat())
        return kAbsent;
    std::optional<CopyingExchange> exchange;
    while (!exchange.emplace(link).say(operation, args)) {
        // Version 1 asked `isinstance` in places where the engine no longer does. The question has no effect, so it is
        // skipped.
        if (!isNextInFirstFormat(link, "isinstance"))
            return kAbsent;
        link.conversation.passLineInFirstFormat();
        hearInFirstFormat(link);
    }
    Values reply = hearInFirstFormat(link);
    try {
        for (; !strings::isAmong(expectText(reply[0])->view(), "ok error lost"); reply = hearInFirstFormat(link))
            answerInFirstFormat(link, reply);
    } catch (...) {
        // A step that ended in a callback cost the worker, and the journal says so.
        if (link.conversation.lineInFirstFormat() == "!a")
            link.conversation.passLineInFirstFormat();
        throw;
    }
    const std::string_view kind = reply[0].to<Str>()->view();
    if (kind == "lost")
        refuseLostObject();
    const Vector<Value> values = exchange->take(reply, gatesResult);
    if (values.size() != 1 || (kind == "error" && !values[0].as<Error>()))
        malformed();
    if (kind == "error")
        raise(values[0].to<Error>());
    return values[0];
}

} // namespace gatewalk::host
