#include "app/studio/rooms/room_list.h"

#include "genlib/core/text.h"
#include "widgets/chrome/controls.h"
#include "widgets/theme/icons.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace seedscope {
namespace {

constexpr int detailRole = Qt::UserRole;
constexpr int troubleRole = Qt::UserRole + 1;

class RoomDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
        return {side, side + 2 * margin};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, theme().hover);
            painter->fillRect(QRect(option.rect.topLeft(), QSize(2, option.rect.height())),
                              theme().accent);
        }
        const QRect inner = option.rect.adjusted(2 * margin, margin, -margin, -margin);
        painter->setRenderHint(QPainter::SmoothPixmapTransform);
        painter->drawImage(QRect(inner.topLeft(), QSize(side, side)),
                           index.data(Qt::DecorationRole).value<QImage>());
        QRect line = inner.adjusted(side + 2 * margin, margin, 0, -side / 2);
        painter->setPen(theme().text);
        painter->drawText(
            line, Qt::AlignVCenter,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, line.width()));
        line.translate(0, line.height());
        if (index.data(troubleRole).toBool()) {
            constexpr int sign = 13;
            themedIcon("warning", &Theme::warning)
                .paint(painter, {line.left(), line.center().y() - sign / 2, sign, sign});
            line.setLeft(line.left() + sign + margin);
        }
        QFont small = option.font;
        small.setPixelSize(11);
        painter->setFont(small);
        painter->setPen(theme().muted);
        painter->drawText(line, Qt::AlignVCenter, index.data(detailRole).toString());
        painter->restore();
    }

private:
    static constexpr int side = RoomFolder::thumbnailSide;
    static constexpr int margin = 4;
};

const RoomReport* reportOn(const RoomFile& room, const Result<RoomSetReport>& report) {
    if (!report) {
        return nullptr;
    }
    const auto found = std::ranges::find(report->rooms, room.name, &RoomReport::name);
    return found == report->rooms.end() ? nullptr : &*found;
}

std::vector<std::string> problemsOf(const RoomFile& room, const Result<RoomSetReport>& report) {
    if (!room.problem.empty()) {
        return {room.problem};
    }
    const RoomReport* checked = reportOn(room, report);
    return checked != nullptr ? checked->problems : std::vector<std::string>();
}

QString useOf(const RoomFile& room, const Result<RoomSetReport>& report) {
    const RoomReport* checked = reportOn(room, report);
    if (!room.problem.empty()) {
        return RoomList::tr("does not load");
    }
    if (checked != nullptr && !checked->placeable) {
        return RoomList::tr("never placed");
    }
    if (checked == nullptr || report->dungeons == 0) {
        return {};
    }
    const double mean = static_cast<double>(checked->uses) / static_cast<double>(report->dungeons);
    return checked->uses == 0
               ? RoomList::tr("not used")
               : RoomList::tr("%1 per dungeon").arg(mean, 0, 'f', mean < 0.1 ? 2 : 1);
}

} // namespace

RoomRows::RoomRows() {
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setStyleSheet("QListWidget { background: transparent; }");
    connect(this, &QListWidget::itemPressed, this, &RoomRows::chooseCurrent);
}

void RoomRows::setRooms(std::vector<std::string> rooms) {
    rooms_ = std::move(rooms);
    while (count() > std::ssize(rooms_)) {
        delete takeItem(count() - 1);
    }
    while (count() < std::ssize(rooms_)) {
        addItem(QString());
    }
}

void RoomRows::keyPressEvent(QKeyEvent* event) {
    QListWidget::keyPressEvent(event);
    chooseCurrent();
}

void RoomRows::chooseCurrent() {
    if (currentRow() >= 0 && !rooms_[currentRow()].empty()) {
        emit chosen(std::string(rooms_[currentRow()]));
    }
}

RoomList::RoomList() {
    setObjectName("rooms.list");
    setAccessibleName(tr("Rooms"));
    setItemDelegate(new RoomDelegate(this));
}

void RoomList::list(const RoomFolder& folder, const Result<RoomSetReport>& report) {
    setRooms(namesOf(folder.rooms, &RoomFile::name));
    for (int i = 0; i < count(); ++i) {
        const RoomFile& room = folder.rooms[i];
        const std::vector<std::string> problems = problemsOf(room, report);
        QStringList tip = {QString::fromStdString(room.name)};
        item(i)->setText(tip[0].section('.', 0, -2));
        if (const RoomReport* checked = reportOn(room, report); checked && report->dungeons > 0) {
            tip.append(tr("In %1 of %2 dungeons").arg(checked->dungeons).arg(report->dungeons));
        }
        std::ranges::transform(problems, std::back_inserter(tip), QString::fromStdString);
        item(i)->setToolTip(plainTip(tip.join('\n')));
        item(i)->setData(Qt::DecorationRole, room.thumbnail);
        item(i)->setData(detailRole, useOf(room, report));
        item(i)->setData(troubleRole, !problems.empty());
    }
}

void RoomList::setCurrent(const std::string& room) {
    setCurrentRow(static_cast<int>(std::ranges::find(rooms(), room) - rooms().begin()));
}

FindingList::FindingList() {
    setObjectName("rooms.findings");
    setAccessibleName(tr("Findings"));
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    setSelectionMode(NoSelection);
    setSpacing(2);
    setIconSize({14, 14});
}

void FindingList::list(const RoomFolder& folder, const Result<RoomSetReport>& report) {
    std::vector<std::string> owners;
    std::vector<std::string> texts;
    for (const RoomFile& room : folder.rooms) {
        for (const std::string& problem : problemsOf(room, report)) {
            owners.push_back(room.name);
            texts.push_back(room.name + ": " + problem);
        }
    }
    if (report) {
        texts.insert(texts.end(), report->notes.begin(), report->notes.end());
        // With no room to place, the failure would only say so again.
        if (report->failed > 0 && std::ranges::any_of(report->rooms, &RoomReport::placeable)) {
            texts.push_back(report->firstFailure);
        }
    } else if (texts.empty()) {
        texts.push_back(report.error().message);
    }
    owners.resize(texts.size());
    setRooms(std::move(owners));
    for (int i = 0; i < count(); ++i) {
        item(i)->setText(QString::fromStdString(texts[i]));
        item(i)->setIcon(themedIcon("warning", &Theme::warning));
    }
}

} // namespace seedscope
