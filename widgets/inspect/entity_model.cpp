#include "widgets/inspect/entity_model.h"

#include "widgets/chrome/controls.h"
#include "widgets/theme/theme.h"

#include <span>

namespace seedscope {

using protocol::Mode;

namespace {

/// Numbers by their size, and then words, of which "m9" comes before "m10".
auto rankOf(const protocol::Id& id) {
    const std::string_view word = id.word;
    return std::tuple(word.substr(0, word.find_last_not_of("0123456789") + 1), word.size(), word,
                      id.key);
}

const char* modeName(bool predicted) {
    return protocol::nameOf(predicted ? Mode::Predicted : Mode::Interpolated);
}

} // namespace

void EntityModel::setScene(ScenePointer scene) {
    scene_ = std::move(scene);
    refill();
}

void EntityModel::setFilter(const QString& words, bool onlyDiffering) {
    words_ = words.simplified().split(' ', Qt::SkipEmptyParts);
    onlyDiffering_ = onlyDiffering;
    refill();
}

void EntityModel::sort(int column, Qt::SortOrder order) {
    sortColumn_ = column;
    sortOrder_ = order;
    refill();
}

void EntityModel::refill() {
    std::vector<Row> rows = allRows();
    total_ = static_cast<int>(rows.size());
    differing_ = static_cast<int>(std::ranges::count_if(rows, &Row::differs));
    filter(rows);
    order(rows);
    emit aboutToRefill();
    replace(static_cast<int>(rows.size()), ColumnCount, [&] {
        rows_ = std::move(rows);
        shown_ = scene_;
    });
    emit refilled();
}

/// Walks all the peers' entities at once, since each has them in the order of their keys.
std::vector<EntityModel::Row> EntityModel::allRows() const {
    std::vector<std::span<const Sighting>> rest;
    rest.reserve(scene_->peers.size());
    for (const PeerSightings& peer : scene_->peers) {
        rest.emplace_back(peer.entities);
    }
    std::vector<Row> rows;
    while (true) {
        const Traits* next = nullptr;
        for (const std::span<const Sighting>& entities : rest) {
            if (!entities.empty() && (next == nullptr || entities[0].key() < next->id.key)) {
                next = entities[0].traits.get();
            }
        }
        if (next == nullptr) {
            return rows;
        }
        Row& row = rows.emplace_back(Row{next->id.key, next, &next->kind});
        const Sighting* onServer = nullptr;
        for (std::size_t i = 0; i < rest.size(); ++i) {
            const PeerSightings& peer = scene_->peers[i];
            const bool has = !rest[i].empty() && rest[i][0].key() == row.key;
            const Sighting* own = has ? rest[i].data() : nullptr;
            row.difference =
                std::max(row.difference, differenceOf(peer, own, onServer, scene_->tolerance));
            if (!has) {
                continue;
            }
            rest[i] = rest[i].subspan(1);
            ++row.peers;
            row.kind = row.kind->empty() ? &own->traits->kind : row.kind;
            row.predicted = row.predicted || own->traits->mode == Mode::Predicted;
            row.error = std::max(row.error, own->error().value_or(-1));
            onServer = peer.look.isServer ? own : onServer;
        }
    }
}

void EntityModel::filter(std::vector<Row>& rows) const {
    std::erase_if(rows, [&](const Row& row) {
        if (onlyDiffering_ && !row.differs()) {
            return true;
        }
        if (words_.empty()) {
            return false;
        }
        const QString text = QString::fromStdString(row.traits->id.text() + ' ' + *row.kind);
        // A mode counts from its start only, or "ter" would match all that is interpolated.
        const QLatin1String mode(modeName(row.predicted));
        return !std::ranges::all_of(words_, [&](const QString& word) {
            return text.contains(word, Qt::CaseInsensitive) ||
                   (word.size() > 2 && mode.startsWith(word, Qt::CaseInsensitive));
        });
    });
}

void EntityModel::order(std::vector<Row>& rows) const {
    // The rows came in the order of their keys, which is right unless ids are words.
    if (std::ranges::any_of(rows, [](const Row& row) { return !row.traits->id.word.empty(); })) {
        std::vector<std::pair<decltype(rankOf({})), Row>> ranked;
        ranked.reserve(rows.size());
        for (const Row& row : rows) {
            ranked.emplace_back(rankOf(row.traits->id), row);
        }
        std::ranges::sort(ranked, [](const auto& a, const auto& b) { return a.first < b.first; });
        std::ranges::transform(ranked, rows.begin(), [](const auto& each) { return each.second; });
    }
    const bool descending = sortOrder_ == Qt::DescendingOrder;
    const auto by = [&](auto value) {
        std::ranges::stable_sort(
            rows, [&](const auto& a, const auto& b) { return descending ? b < a : a < b; }, value);
    };
    switch (sortColumn_) {
    case KindColumn:
        return by([](const Row& row) { return std::string_view(*row.kind); });
    case ModeColumn:
        return by(&Row::predicted);
    case ErrorColumn:
        return by([](const Row& row) { return std::pair(row.difference, row.error); });
    case PeersColumn:
        return by(&Row::peers);
    default:
        if (descending) {
            std::ranges::reverse(rows);
        }
    }
}

QString EntityModel::longestId() const {
    const auto length = [](const Row& row) {
        return std::pair(row.traits->id.word.size(), row.key);
    };
    return rows_.empty() ? QString()
                         : shortText(std::ranges::max(rows_, {}, length).traits->id.text());
}

int EntityModel::rowOf(std::optional<EntityKey> key) const {
    const auto found = key ? std::ranges::find(rows_, *key, &Row::key) : rows_.end();
    return found == rows_.end() ? -1 : static_cast<int>(found - rows_.begin());
}

std::vector<Standing> EntityModel::standingsAt(int row) const {
    const EntityKey key = keyAt(row);
    const Sighting* onServer = scene_->onServer(key);
    std::vector<Standing> standings;
    standings.reserve(scene_->peers.size());
    for (const PeerSightings& peer : scene_->peers) {
        standings.push_back(standingOf(peer, peer.find(key), onServer));
    }
    return standings;
}

QString EntityModel::textAt(int row, int column) const {
    const Row& entity = rows_[row];
    switch (column) {
    case IdColumn:
        return shortText(entity.traits->id.text());
    case KindColumn:
        return shortText(*entity.kind);
    case ModeColumn:
        return modeName(entity.predicted);
    case ErrorColumn:
        if (entity.differs() && entity.difference != Difference::Position) {
            return nameOf(entity.difference);
        }
        return entity.error < 0 ? QString() : errorText(entity.error, scene_->tolerance);
    default:
        QStringList peers;
        for (const Standing standing : standingsAt(row)) {
            peers << scene_->peers[peers.size()].label + ": " + nameOf(standing);
        }
        return peers.join(", ");
    }
}

QVariant EntityModel::data(const QModelIndex& index, int role) const {
    const Row& row = rows_[index.row()];
    const bool marked = row.differs() && index.column() == ErrorColumn;
    switch (role) {
    case Qt::DisplayRole:
        if (index.column() == ModeColumn && !row.predicted) {
            return tr("interp.");
        }
        return (marked ? "≠ " : "") + textAt(index.row(), index.column());
    case Qt::EditRole:
        return textAt(index.row(), index.column());
    case Qt::ToolTipRole:
        return plainTip(textAt(index.row(), index.column()));
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter |
                                (index.column() == ErrorColumn ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::FontRole:
        return tableFont(marked);
    case Qt::ForegroundRole:
        if (marked) {
            return theme().warning;
        }
        return index.column() == ErrorColumn || (index.column() == ModeColumn && !row.predicted)
                   ? theme().muted
                   : theme().text;
    default:
        return {};
    }
}

QVariant EntityModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) {
        return {};
    }
    const std::pair<QString, QString> headings[] = {
        {tr("Id"), tr("The same on every peer")},
        {tr("Kind"), tr("As the first peer that names one has it")},
        {tr("Mode"), tr("Predicted if any client predicts it")},
        {tr("Error"), tr("The largest distance between a client's position and the server's. "
                         "≠ marks an entity that differs, and names the field if it is another.")},
        {tr("Peers"), tr("The peers that have it")}};
    switch (role) {
    case Qt::DisplayRole:
        return headings[section].first;
    case Qt::InitialSortOrderRole:
        return static_cast<int>(section == ErrorColumn ? Qt::DescendingOrder : Qt::AscendingOrder);
    case Qt::ToolTipRole:
        return plainTip(headings[section].second);
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter |
                                (section == ErrorColumn ? Qt::AlignRight : Qt::AlignLeft));
    default:
        return {};
    }
}

} // namespace seedscope
