#pragma once

#include <QKeySequence>
#include <QList>
#include <QString>

#include <functional>

class QAction;
class QBoxLayout;
class QFrame;
class QLabel;
class QMenu;
class QObject;
class QScrollArea;
class QToolButton;
class QWidget;

// The small parts that every workspace is put together from.
namespace seedscope {

/// Picks the widget's rules in `resources/themes/studio.qss`.
void setRole(QWidget* widget, const char* role);

/// Shows any text as it is: a plain QLabel would take `<b>` for markup.
QLabel* plainLabel(const QString& text = {}, const char* role = "");

/// Wraps, and never widens its panel, whatever it is given to show.
QLabel* confinedLabel(const char* role = "");

/// "1 hit", "2 hits".
QString counted(std::int64_t count, const char* one, const char* many);

/// Any text as a tooltip, wrapped and never read as markup.
QString plainTip(const QString& text);

/// Any text as the title of a menu item or a button, where `&` would mark a key.
QString plainTitle(QString text);

struct ActionSpec {
    const char* id; ///< Its object name, such as "seed.next".
    QString text;
    QString icon;
    QList<QKeySequence> keys;
};

/// Its tooltip names its first key.
QAction* makeAction(QObject* owner, const ActionSpec& spec, const std::function<void()>& run);

QToolButton* toolButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

/// A thin upright line between groups of a toolbar.
QFrame* divider();

/// A layout of `parent`, or of nothing yet, with no margins.
QBoxLayout* row(QWidget* parent = nullptr, int spacing = 4);
QBoxLayout* column(QWidget* parent = nullptr, int spacing = 4);

/// A scrolling panel beside the canvas, with the sections at its top.
QScrollArea* sidePanel(const QList<QWidget*>& sections, int width);

/// A menu of groups of actions, with a line between groups.
QMenu* makeMenu(QWidget* owner, const QString& title, const QList<QList<QAction*>>& groups);

/// Deletes all that a layout holds. Widgets go later, since one may be what asked for this.
void clear(QBoxLayout* layout);

} // namespace seedscope
