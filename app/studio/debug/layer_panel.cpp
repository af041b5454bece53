#include "app/studio/debug/layer_panel.h"

namespace seedscope {
namespace {

struct FixedLayer {
    const char* id;
    const char* title;
    bool SceneLayers::* shown;
};

constexpr FixedLayer fixedLayers[] = {
    {"level", "Level", &SceneLayers::level},
    {"hitBoxes", "Server's hit-boxes", &SceneLayers::hitBoxes},
    {"clientShapes", "Clients' hit-boxes", &SceneLayers::clientShapes},
    {"errorLines", "Error lines", &SceneLayers::errorLines},
    {"errorMap", "Error map", &SceneLayers::errorMap},
    {"corrections", "Corrections", &SceneLayers::corrections},
    {"marks", "Marks", &SceneLayers::marks},
    {"trails", "Trails", &SceneLayers::trails},
    {"labels", "Names", &SceneLayers::labels},
};

template <class T>
void remember(std::set<T>& hidden, const T& item, bool shown) {
    if (shown) {
        hidden.erase(item);
    } else {
        hidden.insert(item);
    }
}

} // namespace

LayerPanel::LayerPanel() {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(this, &LayerList::toggled, this, &LayerPanel::choose);
}

void LayerPanel::showRowsFor(const Trace& trace, const std::string& space) {
    std::vector<LayerRow> rows;
    std::set<std::string> channels;
    for (const Peer* peer : peersIn(trace, space)) {
        const std::vector<std::string> own = peer->track(space)->channels();
        channels.insert(own.begin(), own.end());
        if (!peer->isServer()) {
            const PeerLook look = PeerLook::of(*peer);
            rows.push_back({"peer." + QString::number(peer->id),
                            shortText(peer->label),
                            !hiddenPeers_.contains(peer->id),
                            {{{}, look.colour(), look.glyph()}}});
        }
    }
    for (const FixedLayer& layer : fixedLayers) {
        rows.push_back({layer.id, tr(layer.title), layers_.*layer.shown});
    }
    for (const std::string& channel : channels) {
        rows.push_back({"channel." + QString::fromStdString(channel),
                        tr("Drawing: %1").arg(shortText(channel)),
                        !hiddenChannels_.contains(channel)});
    }
    setRows(std::move(rows));
}

void LayerPanel::showErrorMap(bool shown) {
    choose("errorMap", shown); // Its switch follows with the next rows.
}

void LayerPanel::restore(const SceneLayers& layers, const SceneRequest& request) {
    layers_ = layers;
    hiddenPeers_ = request.hiddenPeers;
    hiddenChannels_ = request.hiddenChannels;
    emit changed();
}

void LayerPanel::choose(const QString& id, bool shown) {
    const QString name = id.section('.', 1);
    if (id.startsWith("peer.")) {
        remember(hiddenPeers_, name.toInt(), shown);
    } else if (id.startsWith("channel.")) {
        remember(hiddenChannels_, name.toStdString(), shown);
    }
    for (const FixedLayer& layer : fixedLayers) {
        if (id == layer.id) {
            layers_.*layer.shown = shown;
        }
    }
    emit changed();
}

} // namespace seedscope
