#include "app/studio/design/text_view.h"

#include "widgets/chrome/controls.h"
#include "widgets/chrome/section.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QPlainTextEdit>

namespace seedscope {
namespace {

constexpr int boxHeight = 250;
constexpr int boxPadding = 28;

} // namespace

TextView::TextView() : layout_(column(this)) {}

void TextView::setArtifact(const Artifact& artifact) {
    const auto layer = std::ranges::find_if(artifact.layers, [](const Layer& candidate) {
        return std::holds_alternative<TextLayer>(candidate.content);
    });
    setVisible(layer != artifact.layers.end());
    if (layer == artifact.layers.end()) {
        return;
    }
    if (std::exchange(title_, layer->title) != layer->title) {
        clear(layout_);
        lines_.clear();
        text_ = new QPlainTextEdit;
        text_->setReadOnly(true);
        text_->setFocusPolicy(Qt::ClickFocus);
        text_->setLineWrapMode(QPlainTextEdit::NoWrap);
        text_->setFixedHeight(boxHeight);
        layout_->addWidget(new Section(QString::fromStdString(title_), text_));
    }
    const std::vector<std::string>& lines = std::get<TextLayer>(layer->content).items;
    if (std::exchange(lines_, lines) == lines) {
        return;
    }
    QStringList rows;
    qsizetype longest = 1;
    for (const std::string& line : lines) {
        rows.append(QString::fromStdString(line));
        longest = std::max(longest, rows.back().size());
    }
    // A letter of this font is 0.6 of its size wide, and a line 1.2 high.
    const double fitting = std::min((parentWidget()->width() - 2 * boxPadding) / (0.6 * longest),
                                    (boxHeight - boxPadding) / (1.25 * rows.size()));
    QFont font = monospaceFont();
    font.setPixelSize(static_cast<int>(std::clamp(fitting, 6.0, 12.0)));
    text_->setFont(font);
    text_->setPlainText(rows.join('\n'));
}

} // namespace seedscope
