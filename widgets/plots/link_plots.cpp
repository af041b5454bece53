#include "widgets/plots/link_plots.h"

#include "genlib/core/round_step.h"
#include "widgets/chrome/controls.h"

#include <QBoxLayout>
#include <QLabel>

namespace seedscope {
namespace {

enum Graph { RoundTrip, Jitter, Loss, Bandwidth, Position };

constexpr double points = 200;

/// Of the samples in `range` and one beyond either end, so that a line reaches the graph's edges.
template <class Samples>
auto samplesAround(const Samples& samples, TimeRange range) {
    const auto timeOf = [](const auto& sample) { return sample.t; };
    const auto first = std::ranges::lower_bound(samples, range.from, {}, timeOf);
    const auto last = std::ranges::upper_bound(samples, range.to, {}, timeOf);
    return std::ranges::subrange(first == samples.begin() ? first : std::prev(first),
                                 last == samples.end() ? last : std::next(last));
}

/// The mean of each step. Steps lie on round times, so that a line does not shimmer as it scrolls.
template <class Read>
PlotSeries netSeries(const PlacedPeer& placed, TimeRange range, double scale, Read read) {
    const double step = roundStep(range.length() / points);
    PlotSeries series{PeerLook::of(*placed.peer)};
    for (const Track* track : placed.tracks) {
        if (!series.times.empty()) {
            break;
        }
        double until = std::numeric_limits<double>::lowest();
        int count = 0;
        for (const NetSample& sample :
             samplesAround(track->net(), range.shifted(-placed.offset).padded(1))) {
            const std::optional<double> value = read(sample);
            if (value && sample.t >= until) {
                until = (std::floor(sample.t / step) + 1) * step;
                count = 0;
                series.times << sample.t + placed.offset;
                series.values << 0;
            }
            if (value) {
                series.values.back() += (scale * *value - series.values.back()) / ++count;
            }
        }
    }
    return series;
}

/// The largest of each step.
PlotSeries errorSeries(const PlacedPeer& placed, TimeRange range, TimeView view) {
    const double step = roundStep(range.length() / points / 2);
    PlotSeries series{PeerLook::of(*placed.peer)};
    double until = std::numeric_limits<double>::lowest();
    for (const ErrorSample& sample : samplesAround(placed.comparison->errors, range)) {
        if (sample.t >= until) {
            until = (std::floor(sample.t / step) + 1) * step;
            series.times << sample.t;
            series.values << 0;
        }
        series.values.back() = std::max(series.values.back(), sample.in(view).largest);
    }
    return series;
}

} // namespace

LinkPlots::LinkPlots()
    : hint_(plainLabel(tr("Send net messages to see round trip, jitter, loss and bandwidth."),
                       "small")) {
    setRole(this, "bottomBar");
    setFixedHeight(122);
    QBoxLayout* layout = row(this, 18);
    layout->setContentsMargins(14, 7, 8, 4);
    const std::tuple<const char*, QString, QString> graphs[] = {
        {"plot.roundTrip", tr("Round trip"), "ms"},
        {"plot.jitter", tr("Jitter"), "ms"},
        {"plot.loss", tr("Loss"), "%"},
        {"plot.bandwidth", tr("Bandwidth"), tr("kB/s, out dotted")},
        {"plot.error", {}, {}}};
    for (int i = 0; i < count; ++i) {
        const auto& [name, title, unit] = graphs[i];
        plots_[i] = new TimePlot(&Theme::window);
        plots_[i]->setObjectName(name);
        plots_[i]->setTitle(title, unit);
        connect(plots_[i], &TimePlot::sought, this, &LinkPlots::sought);
        layout->addWidget(plots_[i], i == Position ? 5 : 4);
    }
    plots_[Position]->setToolTip(plainTip(tr("How far each client's worst entity is from where the "
                                             "server has it, in the game's units.")));
    hint_->setWordWrap(true);
    hint_->setAlignment(Qt::AlignCenter);
    layout->insertWidget(0, hint_, 1);
    startOver();
}

void LinkPlots::startOver() {
    for (TimePlot* plot : plots_) {
        plot->hide();
    }
    hint_->show();
}

void LinkPlots::setCursorTime(double t) {
    for (TimePlot* plot : plots_) {
        plot->setCursorTime(t);
    }
}

void LinkPlots::refresh(int index, std::span<const PlacedPeer> peers, TimeRange range,
                        TimeView view) {
    std::vector<PlotSeries> series;
    double leastTop = 0;
    for (const PlacedPeer& placed : peers) {
        const auto add = [&](double scale, auto read) -> PlotSeries& {
            return series.emplace_back(netSeries(placed, range, scale, read));
        };
        if (index == RoundTrip) {
            add(1000, [](const NetSample& sample) { return sample.net.roundTrip; });
        } else if (index == Jitter) {
            add(1000, [](const NetSample& sample) { return sample.jitter; });
        } else if (index == Loss) {
            add(100, [](const NetSample& sample) { return sample.net.loss; });
        } else if (index == Bandwidth) {
            add(0.001, [](const NetSample& sample) { return sample.net.bytesIn; });
            add(0.001, [](const NetSample& sample) { return sample.net.bytesOut; }).secondary =
                true;
        } else if (placed.comparison != nullptr) {
            series.push_back(errorSeries(placed, range, view));
            // One scale for both views: magnified, the rounding of a healthy game looks alarming.
            for (const double error : errorSeries(placed, range, TimeView::SameInstant).values) {
                leastTop = std::max(leastTop, error);
            }
        }
    }
    plots_[Position]->setTitle(tr("Position error"), view == TimeView::SameInstant
                                                         ? tr("same instant")
                                                         : tr("lag-aligned"));
    plots_[index]->setSeries(std::move(series), {range, leastTop});
    if (!plots_[index]->series().empty()) {
        plots_[index]->show();
        hint_->setVisible(index == Position && !hint_->isHidden());
    }
}

} // namespace seedscope
