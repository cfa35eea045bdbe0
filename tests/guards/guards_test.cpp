// Every case is a classification: no command is run, no name looked up and no connection made.

#include "base/files.h"
#include "base/strings.h"
#include "guards/batches.h"
#include "guards/calls.h"
#include "guards/paths.h"
#include "guards/repeats.h"
#include "guards/schema.h"
#include "guards/shell/shell.h"
#include "guards/tool_names.h"
#include "guards/urls.h"
#include "policy/policy_file.h"

#include <nlohmann/json.hpp>

#include <QTemporaryDir>
#include <QTest>

#include <filesystem>
#include <random>

using namespace gatewalk;
using namespace gatewalk::guards;
namespace fs = std::filesystem;

namespace {

Json verdictOf(const std::optional<policy::Block>& block) {
    return block ? Json{{"verdict", "block"}, {"reason", block->reason}} : Json{{"verdict", "allow"}};
}

/// The files, the policy and the resolver that a vector's input describes.
class Bench {
public:
    explicit Bench(const Json& given)
        : root(files::canonical(m_folder.path().toStdString())),
          input(parseJson(strings::replaceAll(given.dump(), "$ROOT", root))), m_hosts(at("resolver")) {
        for (const char* folder : {"ws", "home", "media"})
            fs::create_directory(inRoot(folder));
        for (const Json& folder : memberOf(at("tree"), "dirs"))
            fs::create_directories(inRoot(folder));
        for (const Json& file : memberOf(at("tree"), "files"))
            files::writeAtomically(inRoot(file), "");
        for (const auto& link : memberOf(at("tree"), "symlinks").items())
            fs::create_symlink(link.value().get<std::string>(), inRoot(link.key()));

        policy.host.jail = false;
        policy.workspace = {.root = inRoot(input.value("workspace", "ws")),
                            .isRestricted = input.value("restrict", !input.contains("command")),
                            .readFolders = entries("read_dirs", inRoot("")),
                            .readFiles = entries("read_files", inRoot(""))};
        policy.workspace.readFolders.push_back({inRoot("media")});
        policy.shell.rules = {entries("allow"), entries("deny")};
        policy.network = {entries("allow_cidrs"), at("allow_loopback") == true};
        surroundings.home = inRoot("home");
        surroundings.lookUp = [this](const std::string& host) {
            std::vector<ip::Address> addresses;
            for (const Json& address : memberOf(m_hosts, host))
                addresses.push_back(*ip::Address::parse(address.get<std::string>()));
            return addresses;
        };
    }

    Json schema() const {
        Json value = unpackArguments(at("schema"), at("params"));
        Json errors = Json::array();
        for (const SchemaError& error : castAndValidate(at("schema"), value))
            errors.push_back({{"path", error.path}, {"rule", error.rule}});
        return errors.empty() ? Json{{"verdict", "allow"}, {"value", value}}
                              : Json{{"verdict", "block"}, {"errors", errors}};
    }

    Json name() const {
        std::vector<std::string> tools = at("tools");
        std::ranges::sort(tools, isListedBefore);
        tools.erase(std::unique(tools.begin(), tools.end()), tools.end());
        if (!input.contains("call"))
            return {{"order", tools}};
        if (std::ranges::count(tools, textOf(input, "call")) > 0)
            return verdictOf({});
        const auto suggestion = suggestTool(textOf(input, "call"), tools);
        return {{"verdict", "block"}, {"suggestion", suggestion ? Json(*suggestion) : Json()}};
    }

    std::optional<policy::Block> shellBlock() const {
        return checkCommand(policy, surroundings, textOf(input, "command"), inRoot(input.value("cwd", "ws")));
    }
    Json shell() const { return verdictOf(shellBlock()); }

    Json path() const {
        const PathVerdict verdict =
            checkPath(policy, surroundings, textOf(input, "path"), at("op") == "read" ? Access::Read : Access::Write);
        Json result = verdictOf(verdict.block);
        if (!verdict.block)
            result["resolved"] = fs::path(verdict.resolved).lexically_relative(root).string();
        return result;
    }

    Json url() {
        const UrlVerdict last = followRedirects(policy, surroundings, textOf(input, "url"), [&](const UrlVerdict& hop) {
            m_hosts = input.value("rebind", m_hosts);
            const std::string location = textOf(at("redirects"), hop.url.text());
            return location.empty() ? std::nullopt : std::optional(location);
        });
        Json result = verdictOf(last.block);
        for (const ip::Address& address : last.pinned)
            result["pinned"].push_back(address.text());
        return result;
    }

    Json batch() const {
        std::vector<bool> isSafe;
        for (const Json& call : at("calls")) {
            const Json& given = memberOf(at("tools"), call.get<std::string>());
            ToolConcurrency flags{memberOf(given, "read_only") == true, memberOf(given, "exclusive") == true};
            if (given.contains("concurrency_safe"))
                flags.concurrencySafe = given["concurrency_safe"] == true;
            isSafe.push_back(flags.isConcurrencySafe());
        }
        Json batches = Json::array();
        for (const Batch& planned : planBatches(isSafe, at("concurrent"))) {
            batches.push_back(Json::array());
            for (size_t call = planned.begin; call < planned.end; ++call)
                batches.back().push_back(call);
        }
        return {{"batches", batches}};
    }

    Json repeat() const {
        Json verdicts = Json::array();
        for (const Json& turn : at("turns")) {
            RepeatGuard guard;
            verdicts.push_back(Json::array());
            for (const Json& call : turn) {
                const std::string tool = call["tool"];
                const Json arguments = unpackArguments({}, call["args"]);
                const char* verdict = guard.countLookup(tool, arguments) ? "block" : "allow";
                if (call.value("outside", false)) {
                    policy::Block block = judgeCall(policy, surroundings, tool, arguments).value().block;
                    guard.countRefusal(block);
                    verdict = block.gate == policy::Gate::Repeat ? "escalate" : "block";
                }
                verdicts.back().push_back(verdict);
            }
        }
        return {{"verdicts", verdicts}};
    }

private:
    QTemporaryDir m_folder;

public:
    const std::string root;
    const Json input;
    policy::Policy policy;
    Surroundings surroundings = thisMachine();

private:
    const Json& at(std::string_view key) const { return memberOf(input, key); }
    std::string inRoot(const std::string& name) const { return root + '/' + name; }
    policy::Entries entries(std::string_view key, const std::string& prefix = {}) const {
        policy::Entries list;
        for (const Json& item : at(key))
            list.push_back({prefix + item.get<std::string>()});
        return list;
    }

    Json m_hosts;
};

/// With keys and errors in a fixed order.
QString canonical(const Json& result) {
    nlohmann::json sorted = nlohmann::json::parse(result.dump());
    if (sorted.contains("errors"))
        std::sort(sorted["errors"].begin(), sorted["errors"].end());
    return QString::fromStdString(sorted.dump());
}

Json inWorkspace(const std::string& command) {
    Json input = parseJson(R"({"restrict": true, "tree": {"dirs": ["ws/src"], "symlinks": {"ws/link": ".."}},
                               "resolver": {"docs.example": ["203.0.113.10"], "localhost": ["127.0.0.1"]}})");
    input["command"] = command;
    return input;
}

void addLines(const std::string& text) {
    QTest::addColumn<QString>("line");
    for (const std::string_view line : strings::lines(text)) {
        const std::string name = line.starts_with('{') ? textOf(parseJson(line), "id") : std::string(line);
        if (!line.empty() && !line.starts_with('#'))
            QTest::newRow(name.c_str()) << QString::fromUtf8(line.data(), static_cast<qsizetype>(line.size()));
    }
}

} // namespace

class GuardsTest : public QObject {
    Q_OBJECT

private slots:
    void vectors_data() {
        addLines(files::read("tests/guards/vectors.jsonl") + files::read("tests/guards/more_vectors.jsonl"));
    }

    void vectors() {
        QFETCH(QString, line);
        const Json vector = parseJson(line.toStdString());
        const std::map<std::string, std::function<Json(Bench&)>> guards{
            {"schema", &Bench::schema}, {"name", &Bench::name},   {"shell", &Bench::shell},  {"path", &Bench::path},
            {"url", &Bench::url},       {"batch", &Bench::batch}, {"repeat", &Bench::repeat}};
        Bench bench(vector["input"]);
        QCOMPARE(canonical(guards.at(vector["guard"])(bench)), canonical(vector["expect"]));
    }

    void commands_data() { addLines(files::read("tests/guards/commands.txt")); }

    void commands() {
        QFETCH(QString, line);
        const auto block = Bench(inWorkspace(line.section(' ', 1).replace("⏎", "\n").toStdString())).shellBlock();
        QCOMPARE(QString::fromStdString(block ? block->reason : "allow"), line.section(' ', 0, 0));
    }

    void theAllowlistSeesRedirectionsAndAmpersands() {
        const auto passes = [](const char* command) {
            Json input = inWorkspace(command);
            input["allow"] = {"ls", "wc -l"};
            return !Bench(input).shellBlock();
        };
        QVERIFY(passes("for f in a b; do LS | wc -l; done # rm"));
        for (const char* command : {"ls &", "ls | wc -l > a", "(ls) > a", "A=1 ls", "sh -c ls", "ls; a=1", "ls `ls`"})
            QVERIFY2(!passes(command), command);
    }

    void aFixLiftsItsRefusal() {
        for (const char* command : {"ls (a|b).c; ls", "cd src && rm -rf 'a (1)' &", "cat link/a", "ls > ../a",
                                    "curl 10.0.0.5", "curl localhost", "curl http://[fd00::1]/", "git push"}) {
            Bench bench(inWorkspace(command));
            bench.policy.shell.rules.deny = {{"push"}};
            const auto block = bench.shellBlock();
            QVERIFY2(block && block->fix.has_value() == (block->reason != "syntax"), command);
            if (block->fix) {
                applyFix(bench.policy, *block->fix, {});
                QVERIFY2(!bench.shellBlock(), command);
            }
        }
    }

    void onPaperNothingIsResolved() {
        const Bench bench(inWorkspace(""));
        QVERIFY(!checkCommand(bench.policy, onPaper(), "cat link/a; curl https://missing.example/"));
        QVERIFY(checkCommand(bench.policy, onPaper(), "cat ../a"));
        QVERIFY(checkUrl(bench.policy, onPaper(), "http://localhost/").block);
    }

    void anyTextGetsAVerdict() {
        const Bench bench(inWorkspace(""));
        const QStringList pieces = QString("$(,(,((,),)),`,',\",${,},{ ,<<a,<,>,\n,a, ,;,;;,&,|,\\,$',~,=,case ,in ,"
                                           "esac,for ,do ,done,if ,then ,fi,[[ ,]],function ,sh -c ,eval ,! ,time ")
                                       .split(',');
        std::mt19937 random(9);
        for (int round = 0; round < 5000; ++round) {
            std::string command;
            for (size_t count = random() % 10; count > 0; --count)
                command += pieces[static_cast<qsizetype>(random() % pieces.size())].toStdString();
            const auto block = checkCommand(bench.policy, onPaper(), command);
            QVERIFY2(!block || strings::isAmong(block->reason, "syntax outside"), command.c_str());
        }
        for (const char* piece : {"$(", "( ", "\"$(", "eval ", "${a:-"}) {
            const std::string command = QString(piece).repeated(5000).toStdString();
            QCOMPARE(checkCommand(bench.policy, onPaper(), command).value().reason, "syntax");
        }
    }
};

QTEST_APPLESS_MAIN(GuardsTest)
#include "guards_test.moc"
