#include "host/talk/conversation.h"

#include "base/strings.h"
#include "base/time_zone.h"
#include "base/utf8.h"
#include "host/talk/allowances.h"
#include "host/talk/worker.h"
#include "workspace/journaled_files.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace gatewalk::host {
namespace {

using runtime::Runtime;

constexpr double kLookSeconds = 10;
constexpr std::chrono::seconds kLastMoment{1};
constexpr double kSecondsBetweenSignals = 0.05;
/// A tape holds each value as often as it crosses, so on the disk it may take this many times the memory limit.
constexpr size_t kTapeAllowance = 16;

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c >= ' ' && (c & 0x80) == 0; });
}

std::vector<int64_t> numbersIn(std::string_view words) {
    std::vector<int64_t> numbers;
    for (; !words.empty(); words = strings::after(words, " ").value_or(""))
        std::from_chars(words.data(), words.data() + words.size(), numbers.emplace_back());
    return numbers;
}

} // namespace

Conversation::Conversation(bool mayRepeatWrites, workspace::JournaledFiles& files)
    : m_mayRepeatWrites(mayRepeatWrites), m_files(files) {}

Conversation::~Conversation() = default;

Conversation::Request::Request(Conversation& conversation, bool isInterruptible)
    : m_conversation(conversation), m_generation(conversation.m_generation) {
    if (conversation.m_openRequests++ == 0)
        conversation.m_isInterruptible = isInterruptible;
}

Conversation::Request::~Request() {
    if (!m_isFinished && isAlive())
        m_conversation.lose({Loss::Cause::Abandoned});
}

void Conversation::Request::finish(std::span<const uint32_t> named) {
    Conversation& talk = m_conversation;
    m_isFinished = true;
    if (--talk.m_openRequests > 0)
        return talk.followSideLines();
    talk.m_state.hasPastRequests = true;
    const bool wasInterrupted = talk.m_wasInterrupted;
    if (wasInterrupted) {
        // A rebuilt worker could not be interrupted at the same point, so the call is left out of the history. The
        // fingerprints below make a rebuilt worker drop those of the call's objects that it changed.
        const bool isCurrent = talk.m_worker && talk.m_worker->issued == talk.m_state.history.end();
        talk.goBack();
        if (isCurrent)
            talk.m_worker->issued = talk.m_state.history.end();
    }
    talk.m_requestStart.reset();
    talk.m_lastMoment.reset();
    talk.followSideLines();
    if (!wasInterrupted || named.empty())
        return;
    const std::string numbers = fmt::format("{}", fmt::join(named, " "));
    if (const auto fingerprints = talk.askAside(LineKind::Fingerprints, numbers, kLookSeconds, kLongestAside)) {
        talk.note(LineKind::Expected, *fingerprints);
        talk.m_worker->issued = talk.m_state.history.end();
    }
}

void Conversation::startStep(const StepJournal& journal) {
    m_given = journal;
    if (journal.lines)
        m_reader.emplace(*journal.lines);
    m_mostBytes = runtime::sizeProduct(memoryLimit(), kTapeAllowance);
    m_timeInLibraries = {};
    if (!m_given.zone.empty() && (m_given.zone == machineZoneName() || !isAscii(m_given.zone)))
        m_given.zone.clear();
    followSideLines();
}

Tape Conversation::finishStep() {
    m_state.hasDiverged |= given() != nullptr;
    m_reader.reset();
    m_given = {};
    return std::exchange(m_written, {});
}

const LineView* Conversation::given() const {
    return !m_state.hasDiverged && m_reader && m_reader->line() ? &*m_reader->line() : nullptr;
}

bool Conversation::isLive() const {
    return m_worker && m_state.isListening && m_worker->issued == m_state.history.end() && !given();
}

void Conversation::write(LineKind kind, std::string_view body) {
    m_written.append(kind, body, m_mostBytes);
}

void Conversation::remember(LineKind kind, std::string_view body) {
    m_state.history.append(kind, body, m_mostBytes);
}

void Conversation::followSideLines() {
    for (; given() && !shapesRun(given()->kind); m_reader->advance()) {
        if (given()->kind == LineKind::Cut || !isAscii(given()->body)) {
            m_state.hasDiverged = true;
            return;
        }
        note(given()->kind, given()->body);
    }
}

/// Takes in one of the lines that do not shape the run.
void Conversation::note(LineKind kind, std::string_view body) {
    write(kind, body);
    if (kind == LineKind::Released)
        m_released = numbersIn(body);
    if (kind == LineKind::Released || kind == LineKind::Expected)
        remember(kind, body);
    else if (kind == LineKind::Seed)
        m_state.seed = body;
    else if (kind == LineKind::FreshStart)
        forgetPast();
    else if (kind == LineKind::Preview && body.empty())
        m_state.previews.clear();
    else
        (kind == LineKind::Glance ? m_state.glances : m_state.previews)[std::string(strings::before(body, " "))] =
            strings::after(body, " ").value_or("");
}

void Conversation::leaveJournal() {
    if (m_given.isRepeat && !m_state.hasDiverged)
        Runtime::current().stop(runtime::Stop::Reason::Unavailable, "the journal lacks this call to a library");
    m_state.hasDiverged = true;
}

Patience Conversation::patience() const {
    const Runtime& runtime = Runtime::current();
    // A repeat has no deadline of its own. But if its talk was not kept, it asks a worker again, and must not wait for
    // ever for a call that timed out in the first run.
    const double limit = runtime.policy.limits.seconds;
    const double left = runtime.budget.secondsLeft();
    return {limit > 0 && m_given.isRepeat ? limit : left, m_given.cancelled};
}

bool Conversation::expects(std::string_view message) const {
    return given() ? given()->kind == LineKind::FromEngine && given()->body == message : isLive();
}

std::vector<int64_t> Conversation::send(std::string_view message,
                                        const std::function<std::vector<int64_t>()>& findGarbage) {
    rememberFiles();
    if (given() && expects(message))
        m_reader->advance();
    else
        leaveJournal();
    write(LineKind::FromEngine, message);
    m_state.glances.clear();
    m_released.clear();
    followSideLines();
    const bool isAsked = m_state.hasDiverged;
    if (isAsked) {
        if (const std::vector<int64_t> garbage = m_worker ? findGarbage() : m_released; !garbage.empty())
            note(LineKind::Released, fmt::format("{}", fmt::join(garbage, " ")));
        bringWorkerUpToDate();
        m_worker->post(message, Patience(kStartSeconds, m_given.cancelled));
    }
    if (!m_requestStart)
        m_requestStart = m_state.history.end();
    remember(LineKind::FromEngine, message);
    m_state.isListening = false;
    if (isAsked)
        m_worker->issued = m_state.history.end();
    return std::exchange(m_released, {});
}

void Conversation::noteMessage(const Line& line) {
    // A message starts with the worker's count of objects, which is read here without parsing the rest.
    constexpr size_t kCountOffset = 6;
    m_wasInterrupted |= line.kind == LineKind::Interrupted;
    if (line.kind != LineKind::FromWorker)
        return;
    m_state.isListening = true;
    if (line.body.size() >= kCountOffset + sizeof(uint32_t))
        m_state.objectCount = readWord(std::string_view(line.body).substr(kCountOffset));
    const size_t digest = digestOf(line.body);
    remember(LineKind::FromWorker, {reinterpret_cast<const char*>(&digest), sizeof digest});
}

Line Conversation::receive() {
    followSideLines();
    m_wasLastFromJournal = given() && given()->kind != LineKind::FromEngine;
    Line line;
    if (m_wasLastFromJournal) {
        line = {given()->kind, std::string(given()->body)};
        if (line.kind == LineKind::Lost)
            throw line.body.empty() ? Loss{} : Loss{Loss::Cause{line.body[0]}, utf8::validText(line.body.substr(1))};
        m_reader->advance();
    } else {
        leaveJournal();
        if (m_lastMoment && !(m_worker && m_worker->issued == m_state.history.end()))
            throw Loss{Loss::Cause::Abandoned};
        bringWorkerUpToDate();
        const Clock::time_point asked = Clock::now();
        line = listen();
        m_timeInLibraries += Clock::now() - asked;
    }
    write(line.kind, line.body);
    noteMessage(line);
    if (!m_wasLastFromJournal)
        m_worker->issued = m_state.history.end();
    return line;
}

Line Conversation::listen() {
    if (!m_lastMoment) {
        const Patience allowed = patience();
        if (std::optional<Line> line = m_worker->read(allowed, memoryLimit()))
            return std::move(*line);
        if (!m_isInterruptible)
            throw Loss{allowed.cause()};
        hurry();
        m_causeOfHurry = allowed.cause();
    } else {
        while (Clock::now() < *m_lastMoment) {
            if (std::optional<Line> line = m_worker->read(Patience(kSecondsBetweenSignals, nullptr), memoryLimit()))
                return std::move(*line);
            if (!m_wasInterrupted)
                break;
            m_worker->interrupt();
        }
        if (Clock::now() >= *m_lastMoment || !m_isInterruptible)
            throw Loss{m_causeOfHurry};
    }
    m_worker->interrupt();
    return {LineKind::Interrupted, std::string(1, static_cast<char>(m_causeOfHurry))};
}

std::optional<std::string_view> Conversation::lineInFirstFormat() const {
    return given() && given()->kind == LineKind::FirstFormat ? std::optional(given()->body) : std::nullopt;
}

void Conversation::passLineInFirstFormat(uint64_t objectCount) {
    rememberFiles();
    write(LineKind::FirstFormat, given()->body);
    m_reader->advance();
    m_state.unrepeatableCount = std::max(m_state.unrepeatableCount, objectCount);
    m_state.glances.clear();
    followSideLines();
}

void Conversation::hurry() {
    if (m_lastMoment || m_openRequests == 0)
        return;
    m_lastMoment = Clock::now() + kLastMoment;
    m_causeOfHurry = Loss::Cause::Abandoned;
}

bool Conversation::confirm(std::string_view topic, const std::function<bool()>& find) {
    const bool isSo =
        m_wasLastFromJournal ? given() && given()->kind == LineKind::Confirmed && given()->body == topic : find();
    if (isSo && m_wasLastFromJournal)
        m_reader->advance();
    if (isSo)
        write(LineKind::Confirmed, topic);
    followSideLines();
    return isSo;
}

/// Takes the open requests out of the history. The numbers of the objects that they made are not used again.
void Conversation::goBack() {
    if (m_requestStart)
        m_state.history.truncate(*m_requestStart);
    if (m_state.objectCount > 0)
        remember(LineKind::ObjectCount, std::to_string(m_state.objectCount));
    m_state.hasGoneBack = true;
    m_wasInterrupted = false;
}

void Conversation::lose(const Loss& loss) {
    const std::string body = static_cast<char>(loss.cause) + loss.detail;
    if (given() && given()->kind == LineKind::Lost)
        m_reader->advance();
    else
        m_state.hasDiverged = true;
    write(LineKind::Lost, body);
    m_hasLostWorker |= m_worker != nullptr;
    m_worker.reset();
    // With no request open, the fault was in one that has finished. It must not be sent again, so the whole history is
    // dropped.
    if (m_openRequests == 0)
        m_requestStart = Tape::Mark();
    goBack();
    m_files.forgetLibraries();
    m_requestStart.reset();
    m_lastMoment.reset();
    m_openRequests = 0;
    m_state.isListening = true;
    ++m_generation;
    followSideLines();
}

std::optional<std::string> Conversation::askAside(LineKind kind, std::string_view body, double seconds,
                                                  size_t mostBytes) try {
    if (!isLive())
        return std::nullopt;
    const Excused excused;
    return m_worker->tell(kind, body, Patience(seconds, nullptr), mostBytes);
} catch (const Loss&) {
    // Looking must not change the run, so the next request just finds no worker, and rebuilds one.
    m_worker.reset();
    m_hasLostWorker = true;
    return std::nullopt;
}

void Conversation::look(const std::string& key, bool isGlance) {
    const LineKind kind = isGlance ? LineKind::Glance : LineKind::Preview;
    const std::optional<std::string> shown = askAside(kind, key, kLookSeconds, kLongestAside);
    if (shown && *shown != preview(key, isGlance))
        note(kind, fmt::format("{} {}", key, *shown));
}

std::optional<std::string> Conversation::collectFiles(uint64_t mostBytes) {
    return askAside(LineKind::FilesWanted, std::to_string(mostBytes), kStartSeconds, 2 * mostBytes + kLongestAside);
}

void Conversation::forgetPreviews() {
    if (!m_state.previews.empty())
        note(LineKind::Preview, {});
}

std::string_view Conversation::preview(const std::string& key, bool isGlance) const {
    const auto& known = isGlance ? m_state.glances : m_state.previews;
    const auto found = known.find(key);
    return found == known.end() ? std::string_view() : found->second;
}

} // namespace gatewalk::host
