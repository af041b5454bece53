#include "app/studio/debug/findings_panel.h"

#include "app/studio/debug/finding_card.h"
#include "widgets/chrome/controls.h"
#include "widgets/timeline/time_range.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QLocale>
#include <QProgressBar>

#include <ranges>
#include <set>

namespace seedscope {
namespace {

constexpr qsizetype clientsNamed = 3;
constexpr std::size_t mostNotes = 6;

struct Listed {
    const Finding* finding;
    QString aside;
};

/// Empty if nothing has been.
QString whatWasCompared(const Trace& trace, const Monitor& monitor) {
    QStringList clients;
    double longest = 0;
    std::int64_t entities = 0;
    std::int64_t hits = 0;
    for (const auto& [id, peer] : trace.peers()) {
        double seconds = 0;
        for (const Comparison* comparison : monitor.comparisons(id)) {
            seconds += comparison->seconds;
            entities = std::max(entities, static_cast<std::int64_t>(comparison->entities));
            hits += std::ssize(comparison->hits);
        }
        if (seconds > 0) {
            clients << shortText(peer.label);
            longest = std::max(longest, seconds);
        }
    }
    if (clients.empty()) {
        return {};
    }
    const QString who = clients.size() > clientsNamed
                            ? FindingsPanel::tr("%1 clients").arg(clients.size())
                            : QLocale(QLocale::English).createSeparatedList(clients);
    QStringList what{counted(entities, "entity", "entities")};
    if (hits > 0) {
        what << counted(hits, "hit", "hits");
    }
    return FindingsPanel::tr("Compared %1 with the server for %2: %3.")
        .arg(who, durationText(longest), what.join(", "));
}

void setTextOrHide(QLabel* label, const QString& text) {
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

} // namespace

FindingsPanel::FindingsPanel()
    : cardLayout_(column(nullptr, 8)), more_(confinedLabel("small")),
      verdict_(confinedLabel("strong")), progress_(new QProgressBar),
      compared_(confinedLabel("advice")), notes_(confinedLabel("advice")) {
    setObjectName("findings");
    progress_->setTextVisible(false);
    progress_->setAccessibleName(tr("Diagnosis"));
    QBoxLayout* layout = column(this, 8);
    layout->addWidget(verdict_);
    layout->addWidget(progress_);
    layout->addLayout(cardLayout_);
    for (QLabel* label : {more_, compared_, notes_}) {
        layout->addWidget(label);
        label->hide();
    }
    progress_->hide();
}

void FindingsPanel::setFindings(const Trace& trace, std::span<const Finding> findings,
                                std::optional<int> chosenNumber,
                                const std::function<QString(const Finding&)>& asideOf) {
    std::vector<Listed> list;
    for (const Finding& finding : findings) {
        list.push_back({&finding, asideOf ? asideOf(finding) : QString()});
    }
    const auto isOpen = [](const Listed& each) { return each.aside.isEmpty(); };
    openCount_ = list.size() - std::ranges::stable_partition(list, isOpen).size();
    const auto found = std::ranges::find(list, chosenNumber,
                                         [](const Listed& each) { return each.finding->number; });
    const std::size_t first =
        found == list.end() ? 0 : (found - list.begin()) / mostCards * mostCards;
    const auto shown = std::span(list).subspan(first, std::min(mostCards, findings.size() - first));
    for (; cards_.size() > shown.size(); cards_.pop_back()) {
        cards_.back()->hide();
        cards_.back()->deleteLater();
    }
    while (cards_.size() < shown.size()) {
        FindingCard* card = cards_.emplace_back(new FindingCard);
        connect(card, &FindingCard::clicked, this, &FindingsPanel::chosen);
        connect(card, &FindingCard::sought, this, &FindingsPanel::sought);
        cardLayout_->addWidget(card);
        card->show();
    }
    chosenCard_ = nullptr;
    std::set<Cause> advised;
    for (std::size_t i = 0; i < shown.size(); ++i) {
        const Finding& finding = *shown[i].finding;
        const Peer* peer = trace.find(finding.peer);
        const bool isChosen = finding.number == chosenNumber;
        cards_[i]->setFinding(
            finding, peer != nullptr ? PeerLook::of(*peer) : PeerLook(), shown[i].aside, isChosen,
            (isOpen(shown[i]) && advised.insert(finding.cause).second) || isChosen);
        chosenCard_ = isChosen ? cards_[i] : chosenCard_;
    }
    setTextOrHide(more_, shown.size() == findings.size()
                             ? QString()
                             : tr("Findings %1 to %2 of %3. N goes on to the next.")
                                   .arg(first + 1)
                                   .arg(first + shown.size())
                                   .arg(findings.size()));
}

void FindingsPanel::showProgress(const Trace& trace, const Monitor& monitor, bool settled,
                                 const QString& rulesFile) {
    const bool working = settled && monitor.progress() < 1;
    const QString compared = whatWasCompared(trace, monitor);
    progress_->setVisible(working);
    progress_->setValue(static_cast<int>(100 * monitor.progress()));
    setTextOrHide(verdict_, working              ? tr("Diagnosing… %1%").arg(progress_->value())
                            : openCount_ > 0     ? QString()
                            : !cards_.empty()    ? tr("Nothing new")
                            : compared.isEmpty() ? tr("Nothing compared")
                            : settled            ? tr("No desync found")
                                                 : tr("No desync so far"));
    setTextOrHide(compared_,
                  compared.isEmpty() && !working && cards_.empty()
                      ? tr("That takes a few seconds of a server and a client in one space.")
                      : compared);
    QStringList notes;
    if (trace.damage()) {
        notes << tr("A part of the recording is damaged, and was not compared.");
    }
    if (!rulesFile.isEmpty()) {
        notes << tr("By the rules in %1.").arg(QFileInfo(rulesFile).fileName());
    }
    for (const std::string& note : monitor.notes() | std::views::take(mostNotes)) {
        notes << QString::fromStdString(note);
    }
    if (monitor.notes().size() > mostNotes) {
        notes << tr("seedscope diagnose lists %1 more.").arg(monitor.notes().size() - mostNotes);
    }
    setTextOrHide(notes_, notes.join("\n\n"));
}

void FindingsPanel::setCursorTime(double t) {
    if (chosenCard_ != nullptr) {
        chosenCard_->setCursorTime(t);
    }
}

QWidget* FindingsPanel::chosenCard() const {
    return chosenCard_;
}

} // namespace seedscope
