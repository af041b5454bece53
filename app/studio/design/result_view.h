#pragma once

#include "app/studio/design/preview.h"
#include "netdebug/capture/capture.h"
#include "widgets/canvas/canvas.h"
#include "widgets/chrome/layer_list.h"

namespace seedscope {

/// The canvas of the Design workspace.
class ResultView : public Canvas {
    Q_OBJECT

public:
    ResultView();

    void setPreview(const Preview& preview);

    /// Shows how far the generator got. Without that, veils the picture, which is now stale.
    void setFailed(const Generator* generator, const std::shared_ptr<const Artifact>& partial);

    /// Shows a picture that was not generated here, or nothing.
    void setStored(const Generator* generator, PicturePointer picture);

    /// Notes the area and the layers that are shown.
    void describe(CapturedView& described);

    /// The reverse, in two parts: the area has to wait for the picture.
    void restoreLayers(const Generator* generator, const CapturedView& described);
    void restoreArea(const CapturedView& described);

    [[nodiscard]] const PicturePointer& picture() const { return picture_; }

    /// The widest span of an endless map that has been generated for the view.
    [[nodiscard]] const PicturePointer& surroundings() const { return surroundings_; }

    /// Kept for each generator, since two may have layers of one name.
    [[nodiscard]] const LayerChoices& layers(const Generator* generator) {
        return layers_[generator];
    }

    [[nodiscard]] std::vector<LayerRow> layerRows();
    void setLayerShown(const QString& id, bool shown);

private:
    void paint(QPainter& painter, const Viewport& view);
    [[nodiscard]] std::vector<Fact> factsAt(Point place, double reach);
    [[nodiscard]] Rect area() const;

    const Generator* generator_ = nullptr;
    PicturePointer picture_;
    PicturePointer surroundings_;
    PicturePointer changes_;
    QString changesInWords_;
    bool showsChanges_ = true;
    std::map<const Generator*, LayerChoices> layers_;
    bool showsGrid_ = false;
    bool stale_ = false;
};

} // namespace seedscope
