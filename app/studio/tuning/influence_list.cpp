#include "app/studio/tuning/influence_list.h"

#include "widgets/chrome/controls.h"
#include "widgets/params/setting_text.h"
#include "widgets/plots/metric_text.h"
#include "widgets/theme/theme.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace seedscope {
namespace {

double reachOf(const InfluenceList::Entry& entry) {
    return entry.influence ? entry.influence->reach() : 0;
}

QString effectOf(const InfluenceList::Entry& entry, const Metric& metric) {
    const std::optional<Influence>& influence = entry.influence;
    if (!influence) {
        return "…";
    }
    if (entry.fails) {
        return QObject::tr("seeds fail");
    }
    const QString least = valueText(metric, influence->means.least, 3);
    const QString most = valueText(metric, influence->means.most, 3);
    switch (influence->trend) {
    case Influence::Trend::Rises:
        return QString("%1 ↗ %2").arg(least, most);
    case Influence::Trend::Falls:
        return QString("%1 ↘ %2").arg(most, least);
    case Influence::Trend::Varies:
        return QObject::tr("%1 to %2").arg(least, most);
    default:
        return QObject::tr("no clear effect");
    }
}

} // namespace

class InfluenceList::Painter : public QStyledItemDelegate {
public:
    explicit Painter(InfluenceList* list) : QStyledItemDelegate(list), list_(*list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&,
                                 const QModelIndex& index) const override {
        return {0, reachOf(list_.entries_[index.row()]) > 0 ? 40 : 26};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Entry& entry = list_.entries_[index.row()];
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver)) {
            painter->setBrush(option.state.testFlag(QStyle::State_Selected) ? theme().hover
                                                                            : theme().field);
            painter->drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 5, 5);
        }
        const QRect line(option.rect.x() + 8, option.rect.y() + 4, option.rect.width() - 16, 18);
        const bool moves = entry.influence && reachOf(entry) > 0;
        if (moves) {
            const auto xOf = [&](double value) {
                return line.x() + line.width() * (value - list_.span_.least) /
                                      (list_.span_.most - list_.span_.least);
            };
            const auto [least, most] = entry.influence->means;
            const double y = line.bottom() + 5;
            painter->setBrush(theme().border);
            painter->drawRect(QRectF(line.x(), y + 2, line.width(), 1));
            painter->setBrush(theme().accent);
            painter->drawRoundedRect(
                QRectF(xOf(least), y, std::max(3.0, xOf(most) - xOf(least)), 5), 2, 2);
        }
        const QString effect = effectOf(entry, list_.metric_);
        const int room = line.width() - option.fontMetrics.horizontalAdvance(effect) - 8;
        painter->setPen(moves ? theme().text : theme().muted);
        painter->drawText(
            line, Qt::AlignVCenter,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, room));
        painter->setPen(moves ? theme().muted : theme().faint);
        painter->drawText(line, Qt::AlignVCenter | Qt::AlignRight, effect);
        painter->restore();
    }

private:
    const InfluenceList& list_;
};

InfluenceList::InfluenceList() {
    setRole(this, "bare");
    setAccessibleName(tr("Parameters, by how far each moves the metric"));
    setItemDelegate(new Painter(this));
    setMouseTracking(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    connect(this, &QListWidget::currentRowChanged, this, &InfluenceList::chosen);
    connect(this, &QListWidget::clicked, this, &InfluenceList::chosen);
}

void InfluenceList::setEntries(std::vector<Entry> entries, const Metric& metric,
                               const std::string& chosenKey) {
    const QSignalBlocker quiet(this);
    while (count() > std::ssize(entries)) {
        delete takeItem(count() - 1);
    }
    std::ranges::stable_sort(entries, std::greater(), reachOf);
    entries_ = std::move(entries);
    metric_ = metric;
    span_ = {std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    int chosenRow = 0;
    for (int row = 0; row < std::ssize(entries_); ++row) {
        const auto& [param, influence, fails] = entries_[row];
        if (row == count()) {
            addItem("");
        }
        item(row)->setText(nameOf(param));
        item(row)->setToolTip(plainTip(QString::fromStdString(param.help)));
        item(row)->setData(Qt::AccessibleDescriptionRole, effectOf(entries_[row], metric));
        chosenRow = param.key == chosenKey ? row : chosenRow;
        if (influence && influence->reach() > 0) {
            span_ = {std::min(span_.least, influence->means.least),
                     std::max(span_.most, influence->means.most)};
        }
    }
    setCurrentRow(chosenRow);
    scheduleDelayedItemsLayout();
}

std::string InfluenceList::currentKey() const {
    return currentRow() < 0 ? "" : entries_[currentRow()].param.key;
}

} // namespace seedscope
