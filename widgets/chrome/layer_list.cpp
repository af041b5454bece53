#include "widgets/chrome/layer_list.h"

#include "widgets/chrome/controls.h"
#include "widgets/render/glyphs.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QPainter>

namespace seedscope {
namespace {

constexpr int lineHeight = 18;
constexpr int swatchSize = 11;
constexpr int columns = 2;

/// Swatches and their names, in columns.
class LegendView : public QWidget {
public:
    explicit LegendView(std::vector<LegendEntry> entries) : entries_(std::move(entries)) {
        setFixedHeight(static_cast<int>(entries_.size() + columns - 1) / columns * lineHeight);
        setMinimumWidth(swatchSize + 4);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        QFont small = font();
        small.setPixelSize(12);
        painter.setFont(small);
        for (int i = 0; i < std::ssize(entries_); ++i) {
            const LegendEntry& entry = entries_[i];
            const QRect line(i % columns * width() / columns, i / columns * lineHeight,
                             width() / columns, lineHeight);
            const QRectF swatch(line.x() + 1.5, line.y() + (lineHeight - swatchSize) / 2.0,
                                swatchSize, swatchSize);
            if (entry.glyph) {
                drawGlyph(painter, *entry.glyph, swatch.center(), swatchSize, entry.colour);
            } else {
                painter.setPen(theme().border);
                painter.setBrush(entry.colour);
                painter.drawRoundedRect(swatch, 2, 2);
            }
            const QRect words = line.adjusted(swatchSize + 8, 0, 0, 0);
            painter.setPen(theme().muted);
            painter.drawText(
                words, Qt::AlignVCenter,
                painter.fontMetrics().elidedText(entry.name, Qt::ElideRight, words.width()));
        }
    }

private:
    std::vector<LegendEntry> entries_;
};

} // namespace

LayerList::LayerList() : layout_(column(this, 4)) {}

void LayerList::setRows(std::vector<LayerRow> rows) {
    if (rows == rows_) {
        return;
    }
    rows_ = std::move(rows);
    clear(layout_);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        layout_->addWidget(widgetFor(i));
    }
}

QWidget* LayerList::widgetFor(std::size_t index) {
    const LayerRow& layer = rows_[index];
    auto* toggle = new QCheckBox(plainTitle(layer.title));
    toggle->setObjectName("layer." + layer.id);
    toggle->setChecked(layer.shown);
    toggle->setFocusPolicy(Qt::TabFocus);
    toggle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(toggle, &QCheckBox::toggled, this, [this, index, id = layer.id](bool shown) {
        rows_[index].shown = shown;
        emit toggled(id, shown);
    });

    auto* widget = new QWidget;
    const bool beside = layer.legend.size() == 1 && layer.legend.front().name.isEmpty();
    QBoxLayout* layout = beside ? row(widget) : column(widget, 2);
    layout->addWidget(toggle, 1);
    if (!layer.legend.empty()) {
        auto* legend = new QWidget;
        QBoxLayout* indented = row(legend);
        indented->setContentsMargins(beside ? 0 : 22, 0, 0, 0);
        indented->addWidget(new LegendView(layer.legend));
        layout->addWidget(legend);
        if (!beside) {
            legend->setVisible(layer.shown);
            connect(toggle, &QCheckBox::toggled, legend, &QWidget::setVisible);
        }
    }
    return widget;
}

} // namespace seedscope
