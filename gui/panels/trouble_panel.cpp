#include "gui/panels/trouble_panel.h"

#include "gui/core/text.h"
#include "gui/panels/allowing.h"
#include "gui/widgets/views.h"

#include <QBoxLayout>

#include <utility>

namespace gatewalk::gui {

TroublePanel::TroublePanel(Workbench& workbench)
    : m_workbench(workbench), m_run(new Notice(tr("About the run"))), m_step(new Notice(tr("About the step"))) {
    setLayout(column({m_run, m_step}));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    connect(&workbench.session, &Session::runChanged, this, [this] {
        m_describedStep = 0;
        m_step->say(Tone::Normal, {});
        describeRun();
    });
    connect(&workbench.runs, &RunCollection::summarized, this, [this](int index) {
        if (m_workbench.runs.items()[index].entry == m_workbench.session.wanted())
            describeRun();
    });
    connect(&workbench.session, &Session::moved, this, &TroublePanel::describeStep);
}

void TroublePanel::describeRun() {
    const OpenRun* run = m_workbench.session.run();
    if (run && m_workbench.canCallTools()) {
        return m_run->say(Tone::Muted,
                          run->entry->hasCalledTools
                              ? tr("The tools were called once. Stepping and edits use those results.")
                              : tr("The policy has live tools. They are called only when you ask."),
                          {{run->entry->hasCalledTools ? tr("Call the Tools Again") : tr("Run with Tools"),
                            [this] { m_workbench.callTools(); },
                            tr("Run the script once more as a branch, and really make its calls.")}});
    }
    const Notice::Action why{tr("Why This Answer?"), [this] { m_workbench.why.askAboutAnswer(); }};
    if (!run || !run->difference || !run->difference->changesAnswer) {
        const RunSummary* summary = run ? m_workbench.runs.summaryOf(run->entry) : nullptr;
        if (!summary || summary->graded.examination.grade != findings::Grade::Wrong ||
            !summary->graded.examination.answer)
            return m_run->say(Tone::Normal, {});
        const QString answer = oneLine(*summary->graded.examination.answer, 80);
        const std::optional<std::string>& expected = summary->graded.expectedAnswer;
        return m_run->say(Tone::Error,
                          expected ? tr("The answer is %1, and %2 was expected.").arg(answer, oneLine(*expected, 80))
                                   : tr("The log scores the answer %1 as wrong.").arg(answer),
                          {why});
    }
    const int step = run->difference->step;
    m_run->say(Tone::Quirk, tr("The agent %1.").arg(oneLine(run->difference->description, 400)),
               {{tr("Show step %1").arg(step), [this, step] { m_workbench.session.showStep(step); }}, why});
}

void TroublePanel::describeStep() {
    const Session& session = m_workbench.session;
    if (std::exchange(m_describedStep, session.step()) == session.step())
        return;
    const replay::ReplayedStep& step = session.run()->step(session.step());
    if (const std::optional<Trouble> trouble = troubleIn(step, *session.run()->entry))
        m_step->say(trouble->tone, trouble->sentence, actionsFor(*trouble));
    else if (session.run()->entry->run->steps.empty())
        m_step->say(Tone::Muted, tr("No step has been recorded yet. New ones appear here."));
    else
        m_step->say(Tone::Muted,
                    step.result ? QString() : tr("The model wrote no code in this turn. Alt+2 shows its reply."));
}

std::vector<Notice::Action> TroublePanel::actionsFor(const Trouble& trouble) {
    if (trouble.block && isLifted(m_workbench, *trouble.block))
        return {{tr("Show Under My Policy"), [this] { m_workbench.draft.setAsRecorded(false); },
                 tr("Your policy allows this already.")}};
    if (trouble.block && trouble.block->fix) {
        const policy::Fix& fix = *trouble.block->fix;
        return {{fixLabel(*trouble.block), [this, block = *trouble.block] { allow(m_workbench, block, this); },
                 tr("Edit your policy (%1) and run again. %2").arg(toQt(fix.describe()), toQt(fix.admits))}};
    }
    const bool isQuirk = trouble.event == debug::EventKind::Quirk || trouble.block;
    if (isQuirk && m_workbench.session.run()->policy().profile == policy::Profile::Smolagents)
        return {{tr("Run as Python"), [this] { m_workbench.branchWithProfile(policy::Profile::Standard); },
                 tr("Run the same code under the standard profile, as a branch.")}};
    return {};
}

} // namespace gatewalk::gui
