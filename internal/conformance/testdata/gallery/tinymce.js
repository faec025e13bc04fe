import tinymce from 'tinymce';
import 'tinymce/icons/default';
import 'tinymce/models/dom';
import 'tinymce/skins/ui/oxide/skin.css';
import 'tinymce/themes/silver';
import { received, show } from './scene';

const editor = (html, inline) => root => {
  root.innerHTML = html;
  tinymce.init({
    selector: '#body', inline, license_key: 'gpl', skin: false, content_css: false, promotion: false, height: 260,
    setup: view => view.on('input ExecCommand', () => received(view.getContent())),
  });
};

show({
  frame: editor('<label for="body">Article</label><textarea id="body">Old words</textarea>', false),
  inline: editor('<h3>Summary</h3><div id="body" style="margin-top: 60px"><p>Old words</p></div>', true),
});
