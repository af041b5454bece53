#pragma once

#include <QWidget>

namespace seedscope {

/// A heading that folds away the widget under it.
class Section : public QWidget {
public:
    Section(const QString& title, QWidget* content, bool open = true);
};

} // namespace seedscope
