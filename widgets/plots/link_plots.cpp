#include "widgets/plots/link_plots.h"

#include "widgets/chrome/controls.h"

#include <QBoxLayout>

namespace seedscope {
namespace {

enum Graph { RoundTrip, Jitter, Loss, Bandwidth, Position };

using Reading = std::optional<double> (*)(const NetSample&);

/// The mean of each fifth of a second, which is about a pixel and a half. `now` is the peer's.
PlotSeries netSeries(const Peer& peer, const std::string& space, double now, Reading read,
                     double scale) {
    constexpr double step = 0.2;
    std::map<double, std::pair<double, int>> sums;
    for (const Track* track : tracksAbout(peer, space)) {
        const std::deque<NetSample>& net = track->net();
        for (auto each = net.rbegin(); each != net.rend() && each->t > now - TimePlot::seconds;
             ++each) {
            if (const std::optional<double> value = read(*each)) {
                auto& [sum, count] = sums[std::floor(each->t / step) * step];
                sum += *value;
                ++count;
            }
        }
    }
    PlotSeries series{PeerLook::of(peer)};
    for (const auto& [t, total] : sums) {
        series.times << t - now;
        series.values << scale * total.first / total.second;
    }
    return series;
}

PlotSeries errorSeries(const Peer& peer, const Comparison& comparison, double now, TimeView view) {
    PlotSeries series{PeerLook::of(peer)};
    for (const ErrorSample& sample : comparison.errors) {
        if (sample.t > now - TimePlot::seconds) {
            series.times << sample.t - now;
            series.values << sample.in(view).largest;
        }
    }
    return series;
}

} // namespace

LinkPlots::LinkPlots()
    : plots_{new TimePlot(tr("Round trip"), "ms", tr("No peer sends rtt in a net message.")),
             new TimePlot(tr("Jitter"), "ms", tr("Worked out from rtt, which no peer sends.")),
             new TimePlot(tr("Loss"), "%", tr("No peer sends loss in a net message.")),
             new TimePlot(tr("Bandwidth"), tr("kB/s in, dotted out"),
                          tr("No peer sends bytes_in or bytes_out in a net message.")),
             new TimePlot(tr("Position error"), {},
                          tr("Needs a few seconds of a server and a client."))} {
    setRole(this, "bottomBar");
    setFixedHeight(164);
    QBoxLayout* layout = row(this, 18);
    layout->setContentsMargins(14, 8, 10, 6);
    const char* names[] = {"plot.roundTrip", "plot.jitter", "plot.loss", "plot.bandwidth",
                           "plot.error"};
    for (int i = 0; i < count; ++i) {
        plots_[i]->setObjectName(names[i]);
        layout->addWidget(plots_[i], i == Position ? 5 : 4);
    }
    plots_[Position]->setToolTip(plainTip(tr("How far each client's worst entity is from where the "
                                             "server has it, in the game's units.")));
}

void LinkPlots::refresh(int index, const Trace& trace, const Monitor& monitor,
                        const SceneRequest& request) {
    const std::vector<const Peer*> peers = peersIn(trace, request.space);
    std::vector<PlotSeries> series;
    double leastTop = 0;
    for (const Peer* peer : peers) {
        if (request.hiddenPeers.contains(peer->id)) {
            continue;
        }
        const double serverNow = peers.front()->frames(request.space)->lastTime();
        const Alignment* alignment = monitor.alignment(peer->id);
        const double now = std::max(peer->frames(request.space)->lastTime(),
                                    alignment != nullptr ? serverNow - alignment->clock.seconds
                                                         : std::numeric_limits<double>::lowest());
        const auto add = [&](double scale, Reading read) -> PlotSeries& {
            return series.emplace_back(netSeries(*peer, request.space, now, read, scale));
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
        } else if (alignment != nullptr) {
            const Comparison& comparison = *monitor.comparison(peer->id);
            series.push_back(errorSeries(*peer, comparison, serverNow, request.view));
            // One scale for both views: magnified, the rounding of a healthy game looks alarming.
            for (const double error :
                 errorSeries(*peer, comparison, serverNow, TimeView::SameInstant).values) {
                leastTop = std::max(leastTop, error);
            }
        }
    }
    plots_[Position]->setUnit(request.view == TimeView::SameInstant ? tr("largest, same instant")
                                                                    : tr("largest, lag-aligned"));
    plots_[index]->setSeries(std::move(series), leastTop);
}

} // namespace seedscope
