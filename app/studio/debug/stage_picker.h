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

    /// Nothing happens if there is no such stage.
    void choose(const Stage& stage);
    void startOver();

    /// Nothing until some peer has sent a frame.
    [[nodiscard]] std::optional<Stage> chosen() const;

private:
    std::vector<Stage> stages_;
};

} // namespace seedscope
