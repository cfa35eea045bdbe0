#include "host/call.h"

#include "base/utf8.h"
#include "guards/connections.h"
#include "host/callbacks.h"
#include "host/forecasts.h"
#include "host/marshal.h"
#include "host/mirrors.h"
#include "host/scalars.h"
#include "host/surroundings.h"
#include "policy/gates.h"
#include "runtime/containers/tuple.h"
#include "runtime/evaluator.h"
#include "runtime/gates.h"
#include "runtime/operations.h"
#include "runtime/runtime.h"

#include <algorithm>

namespace gatewalk::host {

using namespace runtime;

namespace {

enum MessagePart : uint8_t { kCount, kKind, kValues, kKeywords, kNotes, kMessageParts };
enum EditPart : uint8_t { kEditedNumber = 1, kAction, kEditedValues, kIsLate, kEditParts };

bool isNote(Value note, std::string_view kind) {
    return !expectList(note).empty() && expectText(expectList(note)[0])->view() == kind;
}

/// Whether the request seems to be made for its effect: it gave None, or is an in-place operator. It may then have
/// changed objects that it does not name, whose previews are stale.
bool isCommand(Args args, Value result) {
    const Str* method = args[1].exactly<Str>();
    return result.isNone() || (method && method->view().starts_with("__i") && result.is(args[2]));
}

policy::Block refusalIn(Value note) {
    const std::string_view host = expectText(expectList(note, 3)[1])->view();
    if (!ip::isHost(host))
        malformed();
    return guards::blockForHost(Runtime::current().policy, host,
                                ip::Address::parse(expectText(expectList(note)[2])->view()));
}

/// Gives a step that has ended two more seconds, in which a library can unwind. Its budget and its reason for stopping
/// are put back afterwards.
class Grace {
public:
    Grace() { m_runtime.budget.startStep({.seconds = 2}); }
    ~Grace() {
        m_runtime.budget = m_budget;
        m_runtime.log.stop = std::move(m_stop);
        m_runtime.log.lastRefusal = m_lastRefusal;
        m_runtime.roots->raised = m_raised;
    }
    Grace(const Grace&) = delete;
    Grace& operator=(const Grace&) = delete;

private:
    Runtime& m_runtime = Runtime::current();
    Budget m_budget = m_runtime.budget;
    Stop m_stop = m_runtime.log.stop;
    size_t m_lastRefusal = m_runtime.log.lastRefusal;
    Error* m_raised = m_runtime.roots->raised;
};

} // namespace

void passGates(Values values, Value except) {
    const policy::Policy& policy = Runtime::current().policy;
    if (policy.profile != policy::Profile::Standard)
        return;
    for (const Value value : values) {
        if (const auto* builtin = value.exactly<NativeFunction>()) {
            if (auto block = policy::checkBuiltin(policy, builtin->name))
                refuse(std::move(*block));
        }
        if (!value.is(except))
            passValueGate(value);
    }
}

void endStep(const Loss& loss) {
    Runtime& runtime = Runtime::current();
    // A repeat stops when it reaches the recorded count of work. Counting one more unit here keeps it from stopping
    // earlier, before it has read the rest of the journal.
    if (loss.cause == Loss::Cause::TimedOut || loss.cause == Loss::Cause::Cancelled)
        countWork(1);
    switch (loss.cause) {
    case Loss::Cause::TimedOut: runtime.budget.timeOut();
    case Loss::Cause::Cancelled: runtime.stop(Stop::Reason::Cancelled);
    case Loss::Cause::Unstartable: runtime.stop(Stop::Reason::HostFailed, loss.detail);
    default:
        runtime.stop(Stop::Reason::HostFailed, fmt::format("the Python that runs the libraries {}",
                                                           loss.detail.empty() ? "was stopped" : loss.detail));
    }
}

void endLoans(Link& link) {
    link.loans.end([&link](Values changed) { Call(link, true).make("take back"_s, changed); });
}

Value Call::make(Str* operation, Args args) {
    const std::string message = compose(operation, args, m_request);
    m_isPeek = operation == "peek"_s;
    // An import is never interrupted, as that would leave a half-imported module. If time runs out, the worker is given
    // up.
    m_open.emplace(m_link.conversation, operation != "import"_s);
    try {
        send(message);
        for (advance(); m_stage == Stage::Asked; advance())
            answer();
    } catch (const Loss& loss) {
        m_link.conversation.lose(loss);
        throw;
    } catch (...) {
        unwind();
        throw;
    }
    if (m_failure)
        raise(m_failure);
    if (m_kind == "lost")
        refuseLostObject();
    if (m_kind == "stopped")
        Runtime::current().stop(Stop::Reason::HostFailed, "a signal interrupted the library");
    if (m_values.size() != 1 || (m_kind == "error" && !m_values[0].as<Error>())) {
        m_link.conversation.lose({Loss::Cause::Crashed});
        malformed();
    }
    if (m_link.previews.areKept()) {
        m_handles.insert(m_handles.begin(), m_request.handles.begin(), m_request.handles.end());
        m_link.previews.update(m_handles, isCommand(args, m_values[0]));
    }
    if (m_kind == "error" && m_refusal)
        refuse(std::move(*m_refusal), m_values[0].to<Error>());
    if (m_kind == "error")
        raise(m_values[0].to<Error>());
    return m_values[0];
}

std::string Call::compose(Value kind, Args args, Outgoing& outgoing) {
    Twins& twins = m_link.twins;
    List* values = outgoing.encodeAll({args.values, args.count + args.keywordNames.size()});
    if (m_link.conversation.takeGoingBack())
        twins.startOver();
    List* notes = List::make();
    try {
        twins.takeNotes(notes);
        for (const Value note : notes->items) {
            if (const Vector<Value>& parts = note.to<List>()->items; parts.size() > kEditedValues)
                parts[kEditedValues] = outgoing.encodeAll(expectList(parts[kEditedValues]));
        }
        const int flags = describeSurroundings(notes) | (twins.decideOnThoroughness() ? kThorough : 0);
        List* names = List::copyOf(args.keywordNames);
        for (Value& name : names->items)
            name = name.exactly<Str>() ? name : Str::make(name.to<Str>()->view());
        std::string message = marshal::write(tagged({kind, values, names, notes, flags}));
        outgoing.shareContainers();
        return message;
    } catch (...) {
        twins.startOver();
        throw;
    }
}

void Call::send(std::string_view message) {
    if (!m_isPeek)
        clearForecasts();
    for (const int64_t number : m_link.conversation.send(message, [this] { return findGarbage(); }))
        m_link.twins.release(number);
    m_stage = Stage::Waiting;
}

std::vector<int64_t> Call::findGarbage() {
    using Clock = std::chrono::steady_clock;
    // The heap sees only the small handle, and not the object behind it, which may be huge. So collections are also
    // started by the clock.
    constexpr std::chrono::milliseconds kCollectionInterval{20};
    constexpr int kTimeBetweenCollections = 20;
    std::vector<int64_t> garbage;
    if (m_isUnwinding)
        return garbage;
    if (const Clock::time_point start = Clock::now(); start >= m_link.nextCollection) {
        if (m_link.twins.areMany())
            garbage = m_link.twins.findGarbage();
        else
            Heap::current().collect();
        const Clock::time_point end = Clock::now();
        m_link.nextCollection =
            end + std::max<Clock::duration>(kCollectionInterval, kTimeBetweenCollections * (end - start));
    }
    std::ranges::copy(m_link.objects.takeDropped(), std::back_inserter(garbage));
    return garbage;
}

void Call::advance() {
    while (m_stage == Stage::Waiting)
        receive();
    if (m_stage == Stage::Received)
        parse();
    take();
    if (std::exchange(m_isLate, false) && !m_isUnwinding)
        lacks("a way to notice at once that a library changed a list, dict or set that the code holds too, when that "
              "first happens late in a long loop; hand the library a copy, or copy what it gives");
    if (!m_isUnwinding)
        countWork(1 + m_bytes.size() / 8);
}

void Call::receive() {
    Line line = m_link.conversation.receive();
    Runtime& runtime = Runtime::current();
    switch (line.kind) {
    case LineKind::Printed: return runtime.evaluator->printFromLibrary(utf8::validText(line.body));
    case LineKind::PrintedError: return runtime.printError(utf8::validText(line.body));
    case LineKind::Dropped:
        std::ranges::transform(expectList(marshal::read(line.body)), std::back_inserter(m_dropped), expectInteger);
        return std::sort(m_dropped.begin(), m_dropped.end());
    case LineKind::Interrupted:
        if (m_isUnwinding)
            return;
        endStep({line.body == "x" ? Loss::Cause::Cancelled : Loss::Cause::TimedOut});
    case LineKind::FromWorker:
        m_bytes = std::move(line.body);
        m_stage = Stage::Received;
        return;
    default: malformed();
    }
}

void Call::parse() {
    m_parts = expectList(marshal::read(m_bytes), kMessageParts);
    m_kind = expectText(m_parts[kKind])->view();
    m_isReply = m_kind == "ok" || m_kind == "error" || m_kind == "lost" || m_kind == "stopped";
    std::vector<int64_t> late;
    for (const Value note : expectList(m_parts[kNotes])) {
        if (isNote(note, "edit") && expectList(note, kEditParts)[kIsLate].is(true))
            late.push_back(expectInteger(expectList(note)[kEditedNumber]));
        if (isNote(note, "unpin"))
            m_link.pins.clear();
        try {
            if (isNote(note, "class"))
                defineMirror(m_link.objects, m_link.twins, note);
            if (isNote(note, "fields"))
                defineFields(m_link.objects, note);
            if (isNote(note, "scalars"))
                defineScalars(m_link.objects, note);
        } catch (const Raised& raised) {
            throw Loss{Loss::Cause::Crashed,
                       fmt::format("has a class that Gatewalk cannot mirror ({})", raised.error->type->name)};
        }
    }
    m_isLate = !late.empty() && m_link.conversation.confirm("late", [&] {
        std::vector<int64_t> garbage = m_link.twins.findGarbage();
        std::ranges::sort(garbage);
        return std::ranges::any_of(late, [&](int64_t number) {
            return !std::ranges::binary_search(garbage, number) && m_link.twins.find(number).isPresent();
        });
    });
    m_isReply ? m_open->finish(m_request.handles) : m_open->pause();
    m_stage = Stage::Parsed;
}

void Call::take() {
    Incoming incoming(m_link.objects, m_link.twins);
    const auto giveUpContainers = [this] {
        std::vector<int64_t> edited;
        for (const Value note : expectList(m_parts[kNotes])) {
            if (isNote(note, "edit"))
                edited.push_back(expectInteger(expectList(note, kEditParts)[kEditedNumber]));
        }
        m_link.twins.disown(edited);
    };
    m_failure = nullptr;
    try {
        takeValues(incoming);
    } catch (const Raised& raised) {
        // What a gate has refused must not come in later through a shared container.
        m_failure = raised.error;
        giveUpContainers();
    } catch (const Stopped&) {
        if (!m_isUnwinding)
            throw;
        giveUpContainers();
    }
    for (const int64_t number : std::exchange(m_dropped, {})) {
        m_link.twins.forget(number);
        m_link.objects.forgetGuest(number);
    }
    m_handles = std::move(incoming.handles);
    m_stage = m_isReply ? Stage::Answered : Stage::Asked;
}

void Call::takeValues(Incoming& incoming) {
    m_values = incoming.decodeAll(m_parts[kValues]);
    const Values notes = expectList(m_parts[kNotes]);
    Vector<Vector<Value>> decoded;
    for (const Value note : notes) {
        decoded.push(isNote(note, "edit")       ? incoming.decodeAll(expectList(note, kEditParts)[kEditedValues])
                     : isNote(note, "forecast") ? incoming.decodeAll(expectList(note, 4)[3])
                     : isNote(note, "random")   ? tagged({incoming.decode(expectList(note, 2)[1])})->items
                                                : Vector<Value>());
    }
    passGates(incoming.gated.span(), m_isReply && !m_gatesResult && !m_values.empty() ? m_values[0] : kAbsent);
    Twins& twins = m_link.twins;
    for (const auto& [number, container] : incoming.containers) {
        if (!std::ranges::binary_search(m_dropped, number))
            twins.share(number, container);
    }
    for (size_t i = 0; i < notes.size(); ++i) {
        if (isNote(notes[i], "random"))
            setRandomState(decoded[i][0]);
        if (isNote(notes[i], "forecast"))
            setForecast(expectNumber(expectList(notes[i])[1]), expectText(expectList(notes[i])[2]), decoded[i].span());
        if (isNote(notes[i], "refused"))
            reportRefusal(m_refusal.emplace(refusalIn(notes[i])));
        if (!isNote(notes[i], "edit"))
            continue;
        const Values parts = expectList(notes[i]);
        const int64_t number = expectInteger(parts[kEditedNumber]);
        if (const Value twin = twins.find(number); twin.isPresent() && !(m_isReply && m_request.hasContainer(twin)))
            twins.beThoroughHere();
        twins.apply(number, expectText(parts[kAction])->view(), decoded[i].span());
    }
}

void Call::answer() {
    std::string message;
    try {
        if (m_failure)
            raise(m_failure);
        m_link.previews.update(m_handles, false);
        const Value result = m_kind == "map" ? mapSome() : serveCallback(m_kind, m_values.span(), m_parts[kKeywords]);
        endLoans(m_link);
        Outgoing outgoing(m_link.objects, m_link.twins);
        message = compose("ok"_s, Arguments(&result, 1), outgoing);
    } catch (const Raised& raised) {
        if (raised.error->type == &FinalAnswer)
            throw;
        const Value error = raised.error;
        endLoans(m_link);
        Outgoing outgoing(m_link.objects, m_link.twins);
        message = compose("error"_s, Arguments(&error, 1), outgoing);
    }
    if (!m_open->isAlive())
        endStep({Loss::Cause::Abandoned});
    send(message);
}

/// Calls a function for one item after another. It stops after a call that used a library, which may have changed the
/// next item, and after a large result, of which many might not fit in memory.
Value Call::mapSome() {
    constexpr size_t kLongestText = 1000;
    if (m_values.size() != 2 || !m_values[1].exactly<Tuple>())
        malformed();
    const Tape::Mark start = m_link.conversation.state().history.end();
    Vector<Value> results;
    for (const Value item : m_values[1].to<Tuple>()->items()) {
        const Value result = call(m_values[0], {item});
        results.push(result);
        const bool isSmall = !result.isObject() || (result.exactly<Str>() && result.to<Str>()->size() <= kLongestText);
        if (!isSmall || m_link.conversation.state().history.end() != start)
            break;
    }
    return Tuple::make(results.span());
}

void Call::unwind() {
    if (m_stage == Stage::Answered || !m_open->isAlive())
        return;
    const Grace grace;
    m_isUnwinding = true;
    Conversation& conversation = m_link.conversation;
    conversation.hurry();
    try {
        const std::string abort = marshal::write(tagged({"abort"_s}));
        while (m_stage != Stage::Answered) {
            if (m_stage == Stage::Asked && !conversation.expects(abort))
                return;
            m_stage == Stage::Asked ? send(abort) : advance();
        }
    } catch (const Loss& loss) {
        conversation.lose(loss);
    } catch (const Stopped&) { // NOLINT(bugprone-empty-catch): the request stays open, which gives up the worker.
    }
}

} // namespace gatewalk::host
