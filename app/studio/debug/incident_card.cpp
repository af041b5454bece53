#include "app/studio/debug/incident_card.h"

#include "app/studio/capture/wording.h"
#include "widgets/chrome/controls.h"
#include "widgets/timeline/time_range.h"
#include "widgets/world/peer_look.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace seedscope {

IncidentCard::IncidentCard()
    : source_(confinedLabel("small")), note_(confinedLabel()), facts_(confinedLabel("small")) {
    setObjectName("incident");
    setRole(this, "card");
    note_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* back = new QPushButton(tr("Back to the Captured Moment"));
    back->setFocusPolicy(Qt::TabFocus); // Or it would take Space from the transport.
    connect(back, &QPushButton::clicked, this, &IncidentCard::wantsCaptured);
    QBoxLayout* layout = column(this, 5);
    layout->setContentsMargins(10, 8, 10, 10);
    for (QWidget* part : QList<QWidget*>{source_, note_, facts_, back}) {
        layout->addWidget(part);
    }
    hide();
}

void IncidentCard::setCapture(const Capture* capture) {
    setVisible(capture != nullptr);
    if (capture == nullptr) {
        return;
    }
    const Incident& incident = *capture->incident;
    source_->setText(tr("Captured %1").arg(whenAndBy(*capture)));
    note_->setText(noteOf(*capture));
    setRole(note_, capture->note.empty() ? "muted" : "");
    QStringList facts{rangeText({incident.from, incident.to})};
    if (!incident.trigger.empty()) {
        facts << tr("on %1").arg(shortText(incident.trigger));
    }
    facts_->setText(facts.join(" · "));
}

} // namespace seedscope
