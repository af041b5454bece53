#include "widgets/chrome/controls.h"

#include "widgets/theme/icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QScrollArea>
#include <QStyle>
#include <QToolButton>

namespace seedscope {
namespace {

QBoxLayout* box(QBoxLayout::Direction direction, QWidget* parent, int spacing) {
    auto* layout = new QBoxLayout(direction, parent);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(spacing);
    return layout;
}

} // namespace

void setRole(QWidget* widget, const char* role) {
    if (widget->property("role").toString() == role) {
        return;
    }
    widget->setProperty("role", role);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->update();
    }
}

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setRole(label, role);
    return label;
}

QLabel* confinedLabel(const char* role) {
    QLabel* label = plainLabel({}, role);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->setWordWrap(true);
    return label;
}

QString counted(std::int64_t count, const char* one, const char* many) {
    return QString::number(count) + ' ' + QObject::tr(count == 1 ? one : many);
}

QString plainTip(const QString& text) {
    return "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

QString plainTitle(QString text) {
    return text.replace('&', "&&");
}

QAction* makeAction(QObject* owner, const ActionSpec& spec, const std::function<void()>& run) {
    auto* action = new QAction(spec.text, owner);
    action->setObjectName(spec.id);
    action->setShortcuts(spec.keys);
    if (!spec.icon.isEmpty()) {
        action->setIcon(themedIcon(spec.icon));
    }
    if (!spec.keys.isEmpty()) {
        action->setToolTip(QString("%1 (%2)").arg(
            action->toolTip(), spec.keys.front().toString(QKeySequence::NativeText)));
    }
    QObject::connect(action, &QAction::triggered, owner, run);
    return action;
}

QToolButton* toolButton(QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setIconSize({16, 16});
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

QFrame* divider() {
    auto* line = new QFrame;
    setRole(line, "divider");
    line->setFixedSize(1, 18);
    return line;
}

QBoxLayout* row(QWidget* parent, int spacing) {
    return box(QBoxLayout::LeftToRight, parent, spacing);
}

QBoxLayout* column(QWidget* parent, int spacing) {
    return box(QBoxLayout::TopToBottom, parent, spacing);
}

QScrollArea* sidePanel(const QList<QWidget*>& sections, int width) {
    auto* content = new QWidget;
    QBoxLayout* layout = column(content, 12);
    layout->setContentsMargins(14, 10, 14, 14);
    for (QWidget* section : sections) {
        layout->addWidget(section);
    }
    layout->addStretch();
    auto* panel = new QScrollArea;
    panel->setWidget(content);
    panel->setWidgetResizable(true);
    panel->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    panel->setFocusPolicy(Qt::NoFocus);
    panel->setMinimumWidth(width);
    return panel;
}

QMenu* makeMenu(QWidget* owner, const QString& title, const QList<QList<QAction*>>& groups) {
    auto* menu = new QMenu(title, owner);
    for (const QList<QAction*>& group : groups) {
        menu->addSeparator();
        menu->addActions(group);
    }
    return menu;
}

void clear(QBoxLayout* layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
    }
}

} // namespace seedscope
