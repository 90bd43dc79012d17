//! What a host needs to get friends in: the invite, and the router.

use egui::{Align, Layout, Ui, vec2};
use korok_server::PortForwardStatus;
use korok_shared::protocol::{Invite, ServerAddress};

use super::{
    Desk, Wish,
    style::{ALARM, DEEP_LEAF, FADED, INK, text},
    widgets::{button, field, paragraph, switch},
};

const COPIED_SECONDS: f64 = 3.0;

#[derive(Clone)]
pub(crate) struct Hosting {
    pub invite: Invite,
    pub port: u16,
    /// Whether the invite has no address that another computer could reach.
    pub is_local_only: bool,
    /// None unless the router has been asked.
    pub forwarding: Option<PortForwardStatus>,
}

pub(super) fn show(
    ui: &mut Ui,
    hosting: &Hosting,
    desk: &mut Desk,
    now: f64,
    wishes: &mut Vec<Wish>,
) {
    ui.spacing_mut().item_spacing.y = 8.0;
    ui.label(text("Invite friends", 24.0, DEEP_LEAF));
    let mut link = egui::text::LayoutJob::simple(
        hosting.invite.link(),
        egui::FontId::proportional(14.0),
        FADED,
        ui.available_width(),
    );
    (link.wrap.break_anywhere, link.wrap.max_rows) = (true, 3);
    ui.label(ui.painter().layout_job(link));
    let is_copied = desk
        .copied
        .as_ref()
        .is_some_and(|(when, what)| now - when < COPIED_SECONDS && *what == hosting.invite);
    let words = if is_copied {
        "Copied. Send it to them!"
    } else {
        "Copy the invite"
    };
    if button(ui, words, vec2(ui.available_width(), 44.0), true).clicked() {
        ui.ctx().copy_text(hosting.invite.link());
        desk.copied = Some((now, hosting.invite.clone()));
    }

    ui.horizontal(|ui| {
        ui.label(text("Open to the internet", 18.0, INK));
        let mut is_open = hosting.forwarding.is_some();
        if ui
            .with_layout(Layout::right_to_left(Align::Center), |ui| {
                switch(ui, &mut is_open)
            })
            .inner
        {
            wishes.push(Wish::OpenPort(is_open));
        }
    });
    match &hosting.forwarding {
        None if hosting.is_local_only => paragraph(
            ui,
            "This game is on no network, so only this computer can join.",
            15.0,
            ALARM,
        ),
        None => paragraph(
            ui,
            "For now, friends on your network or VPN can join.",
            15.0,
            FADED,
        ),
        Some(failure @ PortForwardStatus::Failed(..)) => paragraph(ui, failure, 15.0, ALARM),
        Some(news) => paragraph(ui, news, 15.0, INK),
    }

    let typed = field(
        ui,
        &mut desk.public_address,
        "Public address, if you know it",
        260,
    );
    let address = ServerAddress::parse_with_default_port(&desk.public_address, hosting.port);
    if let Err(mistake) = &address
        && !desk.public_address.trim().is_empty()
        && !typed.has_focus()
    {
        paragraph(ui, mistake, 15.0, ALARM);
    }
    wishes.extend(typed.changed().then(|| Wish::PublicAddress(address.ok())));
}
