#pragma once

#include <QImage>

class QWidget;

namespace seedscope {

/// Has the widget covered in the screenshot of a capture whose assets are left out.
void markAsShowingAssets(QWidget& widget);

/// A window as it stood, with no absolute path or user name in its text.
struct Screenshot {
    static Screenshot of(QWidget& window);

    QImage whole;
    QImage withoutAssets;
};

} // namespace seedscope
