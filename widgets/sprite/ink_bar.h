#pragma once

#include "widgets/sprite/sprite.h"

#include <QWidget>

class QButtonGroup;
class QGridLayout;

namespace seedscope {

/// A button for each entry of a palette, and the eraser. One of them is on.
class InkBar : public QWidget {
    Q_OBJECT

public:
    InkBar();

    /// Keeps the chosen ink, if the palette still has it.
    void setInks(const Palette& palette);

    [[nodiscard]] Colour ink() const;

    /// Does not emit `chosen`.
    void setInk(Colour ink);

signals:
    void chosen();

private:
    void addButton(const QString& name, const QIcon& icon, const QString& tip);

    std::vector<PaletteEntry> entries_; ///< One for each button but the last, which erases.
    QButtonGroup* buttons_;
    QGridLayout* grid_;
};

} // namespace seedscope
