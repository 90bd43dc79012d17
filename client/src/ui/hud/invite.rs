//! The host's invite panel: the link to send to friends, and port forwarding.

use egui::{Align, FontId, Layout, Ui, text::LayoutJob, vec2};
use korok_shared::protocol::ServerAddress;

use crate::{
    hosting::HostingView,
    ui::{
        action::UiAction,
        theme::{DEEP_LEAF, ERROR, FADED, INK, text},
        widgets::{button, paragraph, primary_button, switch, text_field},
    },
};

/// How long the button says that the invite has been copied.
const COPIED_NOTICE_SECONDS: f64 = 3.0;
const MAX_LINK_ROWS: usize = 3;
const BROWSER_NOTE: &str = "It opens in a browser, with nothing to install. If that \
    warns of the certificate, they choose Advanced and go on.";
const MAX_ADDRESS_CHARACTERS: usize = 260;

/// What the invite panel remembers from frame to frame.
#[derive(Default)]
pub(crate) struct InviteForm {
    typed_public_address: String,
    last_copy: Option<CopiedInvite>,
}

struct CopiedInvite {
    link: String,
    copied_at_seconds: f64,
}

pub(crate) fn draw(
    ui: &mut Ui,
    hosting: &HostingView,
    form: &mut InviteForm,
    now_seconds: f64,
    actions: &mut Vec<UiAction>,
) {
    ui.spacing_mut().item_spacing.y = 8.0;
    ui.label(text("Invite friends", 24.0, DEEP_LEAF));
    let link = hosting.link_to_share();
    draw_link(ui, &link);
    form.draw_copy_button(ui, &link, now_seconds);
    if let Some(browser_link) = &hosting.browser_link {
        if button(ui, "Show a QR code", vec2(ui.available_width(), 36.0)).clicked() {
            actions.push(UiAction::OpenQrCodePage(browser_link.clone()));
        }
        paragraph(ui, BROWSER_NOTE, 15.0, FADED);
    }
    draw_port_forwarding_switch(ui, hosting, actions);
    draw_reachability(ui, hosting);
    form.draw_public_address(ui, hosting.port, actions);
}

impl InviteForm {
    fn draw_copy_button(&mut self, ui: &mut Ui, link: &str, now_seconds: f64) {
        // An invite that has changed since it was copied needs copying again.
        let was_just_copied = self.last_copy.as_ref().is_some_and(|copy| {
            now_seconds - copy.copied_at_seconds < COPIED_NOTICE_SECONDS && copy.link == link
        });
        let label = if was_just_copied {
            "Copied. Send it to them!"
        } else {
            "Copy the invite"
        };
        if primary_button(ui, label, vec2(ui.available_width(), 44.0)).clicked() {
            ui.ctx().copy_text(link.into());
            self.last_copy = Some(CopiedInvite {
                link: link.into(),
                copied_at_seconds: now_seconds,
            });
        }
    }

    fn draw_public_address(&mut self, ui: &mut Ui, port: u16, actions: &mut Vec<UiAction>) {
        let typed = &mut self.typed_public_address;
        let placeholder = "Public address, if you know it";
        let field = text_field(ui, typed, placeholder, MAX_ADDRESS_CHARACTERS);
        let address = ServerAddress::parse_with_default_port(typed, port);
        if let Err(error) = &address
            && !typed.trim().is_empty()
            && !field.has_focus()
        {
            paragraph(ui, error, 15.0, ERROR);
        }
        if field.changed() {
            actions.push(UiAction::SetPublicAddress(address.ok()));
        }
    }
}

fn draw_link(ui: &mut Ui, link: &str) {
    let font = FontId::proportional(14.0);
    let mut job = LayoutJob::simple(link.into(), font, FADED, ui.available_width());
    job.wrap.break_anywhere = true;
    job.wrap.max_rows = MAX_LINK_ROWS;
    ui.label(ui.painter().layout_job(job));
}

fn draw_port_forwarding_switch(ui: &mut Ui, hosting: &HostingView, actions: &mut Vec<UiAction>) {
    ui.horizontal(|ui| {
        ui.label(text("Open to the internet", 18.0, INK));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let mut is_on = hosting.port_forwarding.is_some();
            if switch(ui, &mut is_on) {
                actions.push(UiAction::SetPortForwarding(is_on));
            }
        });
    });
}

/// Says who can reach the game.
fn draw_reachability(ui: &mut Ui, hosting: &HostingView) {
    let (message, colour) = match &hosting.port_forwarding {
        Some(status) if status.has_failed => (status.message.as_str(), ERROR),
        Some(status) => (status.message.as_str(), INK),
        None if hosting.is_local_only => (
            "This game is on no network, so only this computer can join.",
            ERROR,
        ),
        None => ("For now, friends on your network or VPN can join.", FADED),
    };
    paragraph(ui, message, 15.0, colour);
}
