#include "app/studio/debug/stage_picker.h"

#include "widgets/world/scene.h"

namespace seedscope {
namespace {

bool isLive(const Stage& stage, const Trace& trace) {
    return stage.server ? trace.find(*stage.server)->connected
                        : std::ranges::any_of(peersIn(trace, stage.space), &Peer::connected);
}

} // namespace

StagePicker::StagePicker() {
    setObjectName("stage");
    setAccessibleName(tr("Space"));
    setToolTip(tr("The match or instance to show"));
    setSizeAdjustPolicy(QComboBox::AdjustToContents);
    setMaximumWidth(220);
    setFocusPolicy(Qt::TabFocus);
}

void StagePicker::showStages(const Trace& trace, bool followsLive) {
    std::vector<Stage> stages = stagesOf(trace);
    if (stages == stages_) {
        return;
    }
    const std::optional<Stage> before = chosen();
    stages_ = std::move(stages);
    clear();
    std::map<std::string, int> runs;
    for (const Stage& stage : stages_) {
        QStringList words{shortText(stage.space)};
        if (std::ranges::count(stages_, stage.space, &Stage::space) > 1) {
            words << tr("run %1").arg(++runs[stage.space]);
        }
        words.removeAll(QString());
        addItem(words.empty() ? tr("(no name)") : words.join(" · "));
    }
    // The same stage; or else the same space, which may have gained or lost a server; or else any.
    const auto merit = [&](const Stage& stage) {
        return std::tuple(followsLive && isLive(stage, trace), stage == before,
                          before && stage.space == before->space);
    };
    setCurrentIndex(
        static_cast<int>(std::ranges::max_element(stages_, {}, merit) - stages_.begin()));
    setVisible(stages_.size() > 1 || (!stages_.empty() && !stages_.front().space.empty()));
    const auto goesOn = [&](const Stage& stage) { return isLive(stage, trace); };
    if (std::ranges::any_of(stages_, goesOn) && !goesOn(stages_.at(currentIndex()))) {
        emit leftBehind();
    }
}

void StagePicker::catchUp(const Trace& trace) {
    showStages(trace, true);
    if (const std::optional<Stage> shown = chosen(); shown && !isLive(*shown, trace)) {
        choose(std::ranges::max(stages_, {}, [&](const Stage& stage) {
            return std::tuple(isLive(stage, trace), stage.space == shown->space, stage.server);
        }));
    }
}

void StagePicker::choose(const Stage& stage) {
    if (const auto found = std::ranges::find(stages_, stage); found != stages_.end()) {
        setCurrentIndex(static_cast<int>(found - stages_.begin()));
    }
}

void StagePicker::startOver() {
    stages_.clear();
    clear();
}

std::optional<Stage> StagePicker::chosen() const {
    return stages_.empty() ? std::nullopt : std::optional(stages_.at(currentIndex()));
}

} // namespace seedscope
