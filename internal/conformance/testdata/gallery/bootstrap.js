import { Modal, Toast } from 'bootstrap';
import 'bootstrap/dist/css/bootstrap.css';
import { received, show } from './scene';

/** Reports one of Bootstrap's own events. */
const scene = (html, event, describe, start) => root => {
  root.innerHTML = html;
  root.addEventListener(event, happened => received(describe(happened)));
  start?.(root.firstElementChild);
};

show({
  dropdown: scene(`<div class="dropdown"><button class="btn btn-primary dropdown-toggle" data-bs-toggle="dropdown" aria-expanded="false">Actions</button>
    <ul class="dropdown-menu"><li><button class="dropdown-item">Rename</button><li><button class="dropdown-item">Archive</button></ul></div>`,
  'hide.bs.dropdown', ({ clickEvent }) => clickEvent?.target.textContent),
  modal: scene(`<div class="modal fade" tabindex="-1"><div class="modal-dialog"><div class="modal-content"><div class="modal-header"><h5>What is new</h5>
    <button class="btn-close" data-bs-dismiss="modal" aria-label="Close"></button></div></div></div></div>`, 'hide.bs.modal', () => 'closed', el => new Modal(el).show()),
  accordion: scene(`<div class="accordion"><div class="accordion-item"><h2 class="accordion-header">
    <button class="accordion-button collapsed" data-bs-toggle="collapse" data-bs-target="#delivery" aria-expanded="false">Delivery</button></h2>
    <div id="delivery" class="accordion-collapse collapse"><p class="accordion-body">Ships in two days</p></div></div></div>`, 'show.bs.collapse', ({ target }) => target.id),
  tabs: scene(`<div class="nav nav-tabs" role="tablist"><button class="nav-link active" data-bs-toggle="tab" data-bs-target="#a">Profile</button>
    <button class="nav-link" data-bs-toggle="tab" data-bs-target="#b">Billing</button></div>
    <div class="tab-content"><p id="a" class="tab-pane fade show active">Ann Lee</p><p id="b" class="tab-pane fade">No card yet</p></div>`, 'show.bs.tab', ({ target }) => target.textContent),
  buttons: scene(`<fieldset><legend>Size</legend>${['Small', 'Large'].map(name => `<input type="radio" class="btn-check" name="size" id="${name}">
    <label class="btn btn-outline-primary" for="${name}">${name}</label>`).join('')}</fieldset>`, 'change', ({ target }) => target.id),
  toast: scene(`<div class="toast position-fixed top-0 start-0" role="alert" style="height: 120px"><p class="toast-body">Draft kept</p></div>
    <button class="btn btn-primary">Keep draft</button>`, 'hide.bs.toast', () => 'hidden', el => { el.nextElementSibling.onclick = () => new Toast(el, { delay: 1000 }).show(); }),
});
