#pragma once

#include "widgets/chrome/layer_list.h"
#include "widgets/world/scene_painter.h"

namespace seedscope {

/// Switches for the canvas's layers, the space's clients and the game's drawing channels.
class LayerPanel : public LayerList {
    Q_OBJECT

public:
    LayerPanel();

    void showRowsFor(const Trace& trace, const std::string& space);
    void showErrorMap(bool shown);
    void restore(const SceneLayers& layers, const SceneRequest& request);

    [[nodiscard]] const SceneLayers& layers() const { return layers_; }
    [[nodiscard]] const std::set<PeerId>& hiddenPeers() const { return hiddenPeers_; }
    [[nodiscard]] const std::set<std::string>& hiddenChannels() const { return hiddenChannels_; }

signals:
    void changed();

private:
    void choose(const QString& id, bool shown);

    SceneLayers layers_;
    std::set<PeerId> hiddenPeers_;
    std::set<std::string> hiddenChannels_;
};

} // namespace seedscope
