#include "widgets/chrome/section.h"

#include "widgets/chrome/controls.h"
#include "widgets/theme/icons.h"

#include <QBoxLayout>
#include <QToolButton>

namespace seedscope {

Section::Section(const QString& title, QWidget* content, bool open) {
    auto* heading = new QToolButton;
    setRole(heading, "heading");
    heading->setText(plainTitle(title.toUpper()));
    heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    heading->setIconSize({12, 12});
    heading->setCheckable(true);
    heading->setChecked(open);

    QBoxLayout* layout = column(this);
    layout->addWidget(heading);
    layout->addWidget(content);

    const auto fold = [heading, content](bool shown) {
        heading->setIcon(themedIcon(shown ? "expanded" : "collapsed", &Theme::muted));
        content->setVisible(shown);
    };
    connect(heading, &QToolButton::toggled, this, fold);
    fold(open);
}

} // namespace seedscope
