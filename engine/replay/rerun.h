#pragma once

// One pass over a run's steps under fixed assumptions. It settles the steps that reproduce. The others are left as
// `Differs` or `Unrecorded`, for verdicts.h to explain.

#include "replay/inference.h"

#include <algorithm>

namespace gatewalk::replay {

/// What a log leaves open about how it was recorded. assumptions.h settles it by trying.
struct Assumptions {
    struct StoredResult {
        InferredResult inferred;
        int shownInStep = 0;
    };

    policy::Policy policy;
    /// The host put its own tool in the place of `final_answer`.
    bool hasOwnFinalAnswer = false;
    /// Results that their own steps only stored, and that later ones show.
    std::map<CallId, StoredResult> storedResults;
    /// See `ResultReader`.
    Names misdeclaredTools;
};

/// An earlier replay of the same run, whose clocks and randomness are used again.
struct Guide {
    const ReplayedRun* replayed = nullptr;
    /// Use its tools' results too. They were inferred while the code behaved as recorded, which it may not do now.
    bool lendsResults = false;
    /// Use its talk with the libraries too, so that no worker is needed while this pass asks them the same.
    bool lendsLibraries = false;
    /// Infer again where the guide did not reproduce a recorded error. Under this pass's release, that error may read
    /// as a tool's.
    bool infersErrorsAnew = false;
};

struct Rerun {
    ReplayedRun replayed;
    /// What steps that did not reproduce may show of results from earlier steps, each with its candidates.
    std::map<CallId, std::vector<Assumptions::StoredResult>> sightings;
    /// Tools with a result that could be read as a string or as another value.
    Names ambiguousTools;

    size_t reproducedCount() const { return std::ranges::count_if(replayed.steps, &ReplayedStep::isReproduced); }
};

/// What stays the same in all passes over a run.
struct Subject {
    Subject(const Run& run, const ReplayOptions& options);

    const Run& run;
    const ReplayOptions& options;
    const Names tools;
    const ComparisonRules rules;
    /// One for each step, of the code as it is edited.
    std::vector<CodeFacts> facts;

    Comparison comparisonOf(int step) const {
        return {rules, run.steps[step - 1].observation, facts[step - 1].endsInExpression};
    }
    bool isCancelled() const { return options.cancelled != nullptr && *options.cancelled; }
};

Rerun rerun(const Subject& subject, const Assumptions& assumptions, Guide guide = {});

/// `setup` with its libraries jailed, whatever its policy says, and able only to read what that grants.
interpreter::Setup withoutWrites(interpreter::Setup setup);
/// Gives a step that agrees with its recording its outcome and reason.
void concludeReproduced(ReplayedStep& step, const Agreement& agreement, bool showsStoredResult = false);

} // namespace gatewalk::replay
