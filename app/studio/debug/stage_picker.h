#pragma once

#include "widgets/timeline/placed_peer.h"

#include <QComboBox>

namespace seedscope {

/// Chooses the match or instance to show, and which run of its server. Hidden while there is
/// nothing to choose.
class StagePicker : public QComboBox {
    Q_OBJECT

public:
    StagePicker();

    /// Lists what the trace has. If `followsLive`, a new stage takes over from one that has ended.
    void showStages(const Trace& trace, bool followsLive);

    /// Leaves a stage that has ended for one that goes on, or else for the last run of its space.
    void catchUp(const Trace& trace);

    /// Nothing happens if there is no such stage.
    void choose(const Stage& stage);
    void startOver();

    /// Nothing until some peer has sent a frame.
    [[nodiscard]] std::optional<Stage> chosen() const;

signals:
    /// A stage has begun, and the one that is shown has ended.
    void leftBehind();

private:
    std::vector<Stage> stages_;
};

} // namespace seedscope
