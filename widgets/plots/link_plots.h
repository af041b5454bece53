#pragma once

#include "widgets/plots/time_plot.h"
#include "widgets/world/scene.h"

#include <QFrame>

namespace seedscope {

/// Round trip, jitter, loss, bandwidth and position error of the peers in one space.
class LinkPlots : public QFrame {
    Q_OBJECT

public:
    static constexpr int count = 5;

    LinkPlots();

    /// One graph at a time, so that the caller can spread them over its frames.
    void refresh(int index, const Trace& trace, const Monitor& monitor,
                 const SceneRequest& request);

private:
    std::array<TimePlot*, count> plots_;
};

} // namespace seedscope
