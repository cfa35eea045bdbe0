#include "formats/spellings/run_facts.h"

#include "base/strings.h"
#include "formats/spellings/message.h"
#include "formats/spellings/tool_definitions.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ctime>

namespace gatewalk::formats {

using namespace strings;

namespace {

/// The value at the first of `paths` that leads to one which `fits`. Spaces separate paths, and dots their keys.
const Data& firstAt(const Data& node, std::string_view paths, bool (*fits)(const Data&)) {
    for (; !paths.empty() && node.isObject(); paths = after(paths, " ").value_or("")) {
        if (const Data& value = node.follow(before(paths, " ")); !value.isNull() && fits(value))
            return value;
    }
    return node.at(SIZE_MAX);
}

bool isText(const Data& value) {
    return value.isString() && !value.text().empty();
}

bool isScalar(const Data& value) {
    return !value.text().empty();
}

bool isNumber(const Data& value) {
    return value.number() && std::abs(*value.number()) < 1e15;
}

bool isTime(const Data& value) {
    return timeOf(value).has_value();
}

/// A list of one stands for its item.
const Data& single(const Data& value) {
    return value.isList() && value.items.size() == 1 ? value.items[0] : value;
}

bool isAnswer(const Data& value) {
    return isScalar(value) || (value.isList() && !value.items.empty() && std::ranges::all_of(value.items, isScalar));
}

std::optional<double> scoreOf(const Data& given) {
    const Data& value = single(given);
    const std::string word = lowerAscii(value.text());
    if (isAmong(word, "true c correct pass passed yes"))
        return 1;
    if (isAmong(word, "false i incorrect wrong fail failed no n"))
        return 0;
    if (word == "p")
        return 0.5;
    if (value.isObject() && value.has("value"))
        return scoreOf(value["value"]);
    return isNumber(value) ? value.number() : std::nullopt;
}

template <class T>
void fill(std::optional<T>& field, std::optional<T> value) {
    if (!field)
        field = std::move(value);
}

void fill(std::string& field, std::string_view value) {
    if (field.empty())
        field = value;
}

void fill(ModelUsage& usage, const ModelUsage& other) {
    fill(usage.model, other.model);
    fill(usage.inputTokens, other.inputTokens);
    fill(usage.outputTokens, other.outputTokens);
    fill(usage.cost, other.cost);
}

template <class T>
void addTo(std::optional<T>& sum, std::optional<T> part) {
    if (part)
        sum = sum.value_or(0) + *part;
}

std::optional<int64_t> countAt(const Data& node, std::string_view paths) {
    const std::optional<double> count = firstAt(node, paths, isNumber).number();
    return count ? std::optional(static_cast<int64_t>(*count)) : std::nullopt;
}

void addCounts(const Data& counts, ModelUsage& usage) {
    std::optional<int64_t> input =
        countAt(counts, "input_tokens prompt_tokens inputTokens promptTokens promptTokenCount "
                        "prompt_token_count request_tokens tokens_sent total_input_tokens "
                        "total_prompt_tokens input_token_count");
    // Anthropic counts the cached parts of a prompt apart.
    addTo(input, countAt(counts, "cache_read_input_tokens"));
    addTo(input, countAt(counts, "cache_creation_input_tokens"));
    fill(usage.inputTokens, input);
    fill(usage.outputTokens,
         countAt(counts, "output_tokens completion_tokens outputTokens completionTokens "
                         "candidatesTokenCount candidates_token_count response_tokens tokens_received "
                         "total_output_tokens total_completion_tokens output_token_count"));
    fill(usage.cost,
         firstAt(counts, "instance_cost cost cost_usd costUSD total_cost total_cost_usd accumulated_cost", isNumber)
             .number());
}

const Data& modelIn(const Data& node) {
    return firstAt(node,
                   "model_id model model_name modelVersion model_version root_model model.model_id model.name "
                   "agent.model_name eval.model metadata.model_name metadata.model metadata.model_slug "
                   "metadata.model.model_id metadata.llm_config.model response_metadata.model_name "
                   "info.config.model.model_name extra.response.model",
                   isText);
}

void readAnswers(Run& run, const Data& wrapper) {
    const Data& given = wrapper.has("state") && wrapper.has("token_usage")
                            ? wrapper["output"]
                            : firstAt(wrapper,
                                      "generated_answer predicted_answer prediction pred model_answer agent_answer "
                                      "final_answer info.submission",
                                      isAnswer);
    const Data& expected = firstAt(wrapper,
                                   "true_answer expected_answer correct_answer gold_answer reference_answer "
                                   "ground_truth ground_truth.answer reward_model.ground_truth gt gts gold expected "
                                   "expected_output target reference task.reference instance.answer",
                                   isAnswer);
    // Beside the model's answer, a plain `answer` is the right one.
    const Data& plain = firstAt(wrapper, "answer", isAnswer);
    const bool plainIsExpected = expected.isNull() && !given.isNull() && !wrapper.has("final_answer");
    // What the harness took for the answer is better known than what the last reply's words come to.
    if (!given.isNull() && !run.steps.empty() && !run.steps.back().code && run.steps.back().calls.empty() &&
        !run.steps.back().isFinal)
        run.answer.reset();
    fill(run.answer, single(given.isNull() ? plain : given).toText());
    fill(run.expectedAnswer, single(plainIsExpected ? plain : expected).toText());
    if (wrapper.has("ground_truth"))
        fill(run.answer, firstAt(wrapper, "completion", isScalar).toText());

    constexpr std::string_view kVerdicts = "is_correct correct acc score reward resolved passed test_result.result";
    fill(run.score, scoreOf(firstAt(wrapper, kVerdicts, [](const Data& value) { return scoreOf(value).has_value(); })));
    fill(run.score, wrapper["scores"].isObject() ? scoreOf(wrapper["scores"].at(0)) : std::nullopt);
    // Elsewhere `success` may only say that the run came to an end.
    if (wrapper["task"].has("reference"))
        fill(run.score, scoreOf(wrapper["state"]["success"]));
}

} // namespace

std::optional<double> timeOf(const Data& time) {
    if (const auto count = time.number())
        return *count > 1e17 ? *count / 1e9 : *count > 1e14 ? *count / 1e6 : *count > 1e11 ? *count / 1e3 : *count;
    std::tm date{};
    const char* rest = strptime(time.text().c_str(), "%Y-%m-%d", &date);
    if (rest == nullptr || *rest == '\0' || (rest = strptime(rest + 1, "%H:%M:", &date)) == nullptr)
        return std::nullopt;
    double seconds = 0;
    rest = std::from_chars(rest, time.text().data() + time.text().size(), seconds).ptr;
    std::tm zone{};
    strptime(rest, "%z", &zone);
    return static_cast<double>(timegm(&date) - zone.tm_gmtoff) + seconds;
}

Period periodOf(const Data& node) {
    const Data& start =
        firstAt(node, "start_time started_at startTime timing.start_time timestamp created_at create_time", isTime);
    const Data& end = firstAt(node, "end_time completed_at finished_at endTime", isTime);
    Period period{timeOf(start), firstAt(node,
                                         "duration timing.duration total_time duration_seconds execution_time "
                                         "elapsed_time iteration_time",
                                         isNumber)
                                     .number()};
    // A date without a zone cannot be set against a count.
    if (period.start && !end.isNull() && start.number().has_value() == end.number().has_value())
        fill(period.seconds, std::optional(*timeOf(end) - *period.start));
    return period;
}

void addUsage(const Data& node, ModelUsage& usage) {
    if (!node.isObject())
        return;
    fill(usage.model, modelIn(node).text());
    for (size_t i = 0; i < node.keys.size(); ++i) {
        if (node.items[i].isObject() &&
            isAmong(node.keys[i],
                    "usage token_usage token_counts token_counter usage_metadata usageMetadata models_usage "
                    "metrics final_metrics model_stats cost extra"))
            addCounts(node.items[i], usage);
    }
    addCounts(node["info"]["model_stats"], usage);
    addCounts(node["extra"]["response"]["usage"], usage);
    addCounts(node, usage);
    // Inspect counts for each model.
    ModelUsage sum;
    for (const Data& counts : node["model_usage"].items) {
        ModelUsage part;
        addCounts(counts, part);
        addTo(sum.inputTokens, part.inputTokens);
        addTo(sum.outputTokens, part.outputTokens);
        addTo(sum.cost, part.cost);
    }
    fill(usage, sum);
}

void completeFromWrapper(Run& run, const Data& wrapper) {
    fill(run.task,
         firstAt(wrapper, "question instruction problem problem_statement prompt task input query task.prompt", isText)
             .text());
    if (run.task.empty())
        run.task = firstUserText(readMessages(wrapper["responses_create_params"]["input"]));
    fill(run.taskId,
         firstAt(wrapper, "task_id instance_id question_id problem_id sample_id task.task_id idx", isScalar).text());
    readAnswers(run, wrapper);
    if (run.expectedAnswer || wrapper.has("epoch"))
        fill(run.taskId, firstAt(wrapper, "id", isScalar).text());
    if (wrapper["info"].has("mini_version"))
        run.format = "mini-swe-agent";
    addUsage(wrapper, run.usage);
    const Period period = periodOf(wrapper);
    fill(run.startedAt, period.start);
    fill(run.seconds, period.seconds);

    if (run.tools.empty())
        readFunctionDefinitions(wrapper.has("tools") ? wrapper["tools"] : wrapper["agent"]["tool_definitions"], run);
    const std::string& prompt =
        firstAt(wrapper, "system_prompt system_prompt.system_prompt system instructions", isText).text();
    readSystemPrompt(prompt, run);
    if (!prompt.empty() && !run.conversation.empty() && run.conversation[0].role != Role::System)
        run.conversation.insert(run.conversation.begin(), {Role::System, prompt});
}

void completeFromCollection(Run& run, const Data& collection) {
    fill(run.usage.model, modelIn(collection).text());
}

void completeFromSteps(Run& run) {
    if (run.steps.empty())
        return;
    ModelUsage sum;
    std::optional<double> seconds;
    for (Step& step : run.steps) {
        fill(sum.model, step.usage.model);
        addTo(sum.inputTokens, step.usage.inputTokens);
        addTo(sum.outputTokens, step.usage.outputTokens);
        addTo(sum.cost, step.usage.cost);
        addTo(seconds, step.seconds);
        fill(run.startedAt, step.startedAt);
        step.startsAfresh = step.startsAfresh || (step.code && !run.executor.keepsState);
    }
    fill(run.usage, sum);
    if (const Step& last = run.steps.back(); run.steps[0].startedAt && last.startedAt)
        seconds = *last.startedAt + last.seconds.value_or(0) - *run.steps[0].startedAt;
    fill(run.seconds, seconds);

    if (run.conversation.empty()) {
        for (const Step& step : run.steps) {
            const std::string code = step.code ? "```python\n" + step.code->text() + "\n```" : "";
            const bool holdsCode = !step.code || contains(step.reply, trim(step.code->text()));
            run.conversation.push_back({.role = Role::Assistant,
                                        .text = holdsCode ? step.reply : std::string(trim(step.reply + "\n" + code)),
                                        .step = step.number});
            const Observation& seen = step.observation;
            if (seen.text || seen.recorded())
                run.conversation.push_back({.role = Role::Tool,
                                            .text = seen.text.value_or(seen.output.value_or("") +
                                                                       seen.error.value_or(seen.value.value_or(""))),
                                            .step = step.number});
        }
    }
    if (!run.task.empty() && std::ranges::count(run.conversation, Role::User, &Utterance::role) == 0)
        run.conversation.insert(run.conversation.begin() + (run.conversation[0].role == Role::System ? 1 : 0),
                                {Role::User, run.task});
}

void completeFromTwin(Run& run, Run twin) {
    fill(run.task, twin.task);
    fill(run.taskId, twin.taskId);
    fill(run.answer, twin.answer);
    fill(run.expectedAnswer, twin.expectedAnswer);
    fill(run.score, twin.score);
    fill(run.usage, twin.usage);
    fill(run.imports, twin.imports);
    run.releases.narrow(twin.releases);
    if (run.variables.empty())
        run.variables = std::move(twin.variables);
    if (run.tools.empty()) {
        run.tools = std::move(twin.tools);
        run.listsAllTools = twin.listsAllTools;
    }
    // Steps often come without the prompt and the task that the messages beside them have.
    const auto opening = [](const Run& one) {
        return std::ranges::find_if(one.conversation, [](const Utterance& said) { return said.step != 0; });
    };
    if (!run.conversation.empty() &&
        opening(twin) - twin.conversation.cbegin() > opening(run) - run.conversation.cbegin()) {
        run.conversation.erase(run.conversation.begin(), opening(run));
        run.conversation.insert(run.conversation.begin(), twin.conversation.cbegin(), opening(twin));
    }
}

} // namespace gatewalk::formats
