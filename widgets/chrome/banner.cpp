#include "widgets/chrome/banner.h"

#include "widgets/chrome/controls.h"
#include "widgets/theme/icons.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace seedscope {

Banner::Banner() : sign_(new QToolButton), text_(plainLabel()), button_(new QPushButton) {
    // A button, since a label would keep its pixmap when the theme changes.
    sign_->setAttribute(Qt::WA_TransparentForMouseEvents);
    sign_->setFocusPolicy(Qt::NoFocus);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    text_->setWordWrap(true);
    connect(button_, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(remedy_, {})();
    });

    QBoxLayout* layout = row(this, 6);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(sign_);
    layout->addWidget(text_, 1);
    layout->addWidget(button_);
    layout->addWidget(toolButton(
        makeAction(this, {"banner.dismiss", tr("Dismiss"), "close"}, [this] { hide(); })));
    setCursor(Qt::ArrowCursor);
    setAttribute(Qt::WA_NoMousePropagation);
    hide();
}

void Banner::say(Kind kind, const QString& text, Remedy remedy) {
    const bool error = kind == Kind::Error;
    setRole(this, error ? "errorBanner" : "warningBanner");
    sign_->setIcon(error ? themedIcon("error", &Theme::danger)
                         : themedIcon("warning", &Theme::warning));
    text_->setText(text);
    button_->setText(plainTitle(remedy.title));
    button_->setVisible(static_cast<bool>(remedy.run));
    remedy_ = std::move(remedy.run);
    show();
}

QString Banner::text() const {
    return isHidden() ? QString() : text_->text();
}

} // namespace seedscope
