//! The host's invite panel: the link to send to friends, and who can use it.

use egui::{Align, FontId, Layout, Ui, text::LayoutJob, vec2};
use korok_shared::protocol::ServerAddress;

use crate::{
    hosting::{HostingView, LinkedPage, RelayStatusView},
    ui::{
        action::UiAction,
        format,
        theme::{ERROR, FADED, INK, heading, text},
        widgets::{button, paragraph, primary_button, switch, text_field},
    },
};

/// How long the button says that the invite has been copied.
const COPIED_NOTICE_SECONDS: f64 = 3.0;
const MAX_LINK_ROWS: usize = 3;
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
    ui.label(heading("Invite friends", 24.0));
    if let Some(link) = &hosting.link {
        draw_link(ui, link);
        form.draw_copy_button(ui, link, now_seconds);
        if hosting.page != LinkedPage::None
            && button(ui, "Show a QR code", vec2(ui.available_width(), 36.0)).clicked()
        {
            actions.push(UiAction::OpenQrCodePage(link.clone()));
        }
        paragraph(ui, page_note(hosting), 15.0, FADED);
    }
    if hosting.port.is_some() {
        draw_internet_switch(ui, hosting, actions);
    }
    draw_reachability(ui, hosting);
    if let Some(port) = &hosting.port
        && !matches!(hosting.relay_status, Some(RelayStatusView::Connected))
    {
        form.draw_public_address(ui, port.number, actions);
    }
}

fn page_note(hosting: &HostingView) -> &'static str {
    match hosting.page {
        LinkedPage::None => "It opens in the installed game.",
        LinkedPage::OnThisNetwork if hosting.relay_status.is_some() => {
            "It opens in a browser on your network. Friends elsewhere need the installed game, \
             unless you name a page in Settings, Hosting."
        }
        LinkedPage::OnThisNetwork | LinkedPage::OnThisMachine => {
            "It opens in a browser, with nothing to install. If that warns of the certificate, \
             they choose Advanced and go on."
        }
        LinkedPage::Elsewhere => "It opens in a browser, with nothing to install.",
    }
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

fn draw_internet_switch(ui: &mut Ui, hosting: &HostingView, actions: &mut Vec<UiAction>) {
    ui.horizontal(|ui| {
        ui.label(text("Open to the internet", 18.0, INK));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let mut is_on = hosting.relay_status.is_some();
            if switch(ui, &mut is_on) {
                actions.push(UiAction::SetOpenToInternet(is_on));
            }
        });
    });
}

/// Says who can reach the game. The router's answer matters only if there is no relay to be had.
fn draw_reachability(ui: &mut Ui, hosting: &HostingView) {
    let port = hosting.port.as_ref();
    let (message, colour) = match &hosting.relay_status {
        Some(RelayStatusView::Connecting) => ("Calling the relay…".into(), INK),
        Some(RelayStatusView::Connected) => ("Friends can join from any network.".into(), INK),
        Some(RelayStatusView::Failed(reason)) => (reason.clone(), ERROR),
        None if port.is_some_and(|port| port.is_local_only) => (
            "This game is on no network, so only this computer can join.".into(),
            ERROR,
        ),
        None => {
            let relay = format::relay_name(&hosting.relay);
            (
                format!("For now, only your network or VPN can join. Opening contacts {relay}."),
                FADED,
            )
        }
    };
    paragraph(ui, message, 15.0, colour);
    if matches!(
        hosting.relay_status,
        None | Some(RelayStatusView::Failed(_))
    ) && let Some(answer) = port.and_then(|port| port.forwarding_message.as_ref())
    {
        paragraph(ui, answer, 15.0, INK);
    }
}
