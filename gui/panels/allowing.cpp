#include "gui/panels/allowing.h"

#include "gui/core/text.h"
#include "gui/widgets/questions.h"
#include "policy/settings.h"

namespace gatewalk::gui {

QString fixLabel(const policy::Block& block) {
    if (block.fix && block.fix->action == policy::Fix::Action::Set && policy::isGuard(block.gate))
        return Words::tr("Allow loopback");
    return policy::isLimit(block.gate) ? Words::tr("Raise the limit")
                                       : Words::tr("Allow %1").arg(oneLine(block.subject, 30));
}

bool hasFix(const Workbench& workbench, const policy::Fix& fix) {
    return hasMade(workbench.draft.loaded().policy, fix);
}

bool isLifted(const Workbench& workbench, const policy::Block& block) {
    return workbench.draft.isAsRecorded() && block.fix && hasFix(workbench, *block.fix);
}

void allow(Workbench& workbench, const policy::Block& block, QWidget* parent) {
    // A recording may be a stranger's, so a guard's fix that says more than its button is shown first.
    const bool saysMore = policy::isGuard(block.gate) && block.fix->value != block.subject;
    const QString fix = saysMore ? Words::tr("This will %1. ").arg(toQt(block.fix->describe())) : QString();
    if (const QString question = fix + toQt(block.warning);
        question.isEmpty() || confirm(parent, question, fixLabel(block)))
        workbench.changePolicy(*block.fix);
}

} // namespace gatewalk::gui
